import { testLanguageServer } from "../support/lsp_suite.ts";
import { FROM_SOURCE } from "../support/process.ts";

testLanguageServer(FROM_SOURCE);
