import { audit } from "../audit/audit.ts";
import type { LibraryCommand } from "./library_command.ts";
import { problemsAnswer } from "./problems_answer.ts";

export const auditCommand: LibraryCommand = (survey, args, terminal) =>
  problemsAnswer({ problems: audit(survey), root: survey.library.root }, args, terminal);
