import { conflict } from "./conflict.ts";
import { missingTarget } from "./missing_target.ts";
import type { DocumentRule } from "./rule.ts";
import { selfCall } from "./self_call.ts";
import { unknownMention } from "./unknown_mention.ts";
import { unsureReference } from "./unsure_reference.ts";
import { wrongPrefix } from "./wrong_prefix.ts";

/** Rules 1 to 3 of `check`, in that order. */
export const NUMBERED_RULES: DocumentRule[] = [missingTarget, conflict, selfCall];

/** The warnings of `check`. Where a name earns several, the first here is given. */
export const WARNING_RULES: DocumentRule[] = [unsureReference, unknownMention, wrongPrefix];
