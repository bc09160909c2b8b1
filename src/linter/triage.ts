// Which documents' sentences can have an error or a warning. Reading them is the costly step, and most need none:
// every name in them leads somewhere, or is hardly a name.
import { unlessBlocked } from "../blocked.ts";
import type { History } from "../history/history.ts";
import { words } from "../hosts/host.ts";
import { HOSTS, isBuiltInCommand } from "../hosts/hosts.ts";
import { Loading } from "../loading/loading.ts";
import type { Markdown } from "../markdown/markdown.ts";
import { spanAt } from "../markdown/source.ts";
import { splitPrefix, type WrittenName } from "../names.ts";
import { type Candidate, candidateReader, LETTER } from "../reading/candidates.ts";
import { isPlaceholder } from "../reading/forms.ts";
import { screenScore } from "../reading/screen.ts";
import type { ReferenceIndex } from "../references/index.ts";
import { isUnexplained } from "../references/name_evidence.ts";
import { userOnlySetting } from "../rules/user_only_target.ts";
import { memo, remember } from "../values.ts";
import { type Component, type Document, parentOf } from "../workspace/document.ts";
import { loads } from "../workspace/installation.ts";
import type { Inventory } from "../workspace/inventory.ts";

const PART = `[${LETTER}]+`;
/** A word that has several parts, a mark in front, or "skill" beside it. Any other is passed over. */
const SHAPED = new RegExp(
  `(?<![${LETTER}])(?:${PART}(?:[-_:]${PART}){1,40}|(?<=[\`/$*"'[]|[Ss]kill:? |[Ss]kill\\()${PART}|${PART}(?=[ \\n]skill\\b|/SKILL))`,
  "g",
);
const SKILL_NEAR = /skill|SlashCommand|技能|スキル|스킬|навык/i;

/** The screen's log-odds from which a name is read, by what sets it off. Set on the training repositories. */
const LEAST_SCORE = { sign: 0, skillWord: 0, wrapped: 1, bare: 2.5, traced: -2.5, troubled: 0 };
/** A manual or a supporting file names far more that is no skill. */
const FURTHER_IN_PASSING = 1;
/** What it adds that live names are written alike in the document, that the name begins as they do, and that both lead rows. */
const BONUS = { style: 1.5, family: 1, entry: 2.5 };
/** What stands before the first word of a table's row or a list's item. */
const BEFORE_ENTRY = /\n *[-*|] +[`*[/]{1,3}$/;
const USER_ONLY = HOSTS.flatMap(({ userOnlySkills }) => words(userOnlySkills ?? ""));

/** Reading so much text takes about as long as searching a long history for the names that it has had. */
const BYTES_FOR_A_HISTORY = 64 * 1024;

export class Triage {
  readonly #inventory: Inventory;
  #bytesToSpare = BYTES_FOR_A_HISTORY;

  constructor(private readonly index: ReferenceIndex) {
    this.#inventory = index.inventory;
  }

  isWorthReading(document: Document, markdown: Markdown): boolean {
    // An index closes the catalog, so each finding of `check` counts.
    if (this.#inventory.workspace.catalog.isIndexed && document.kind === "skill") return true;
    const { prose, past } = this.index;
    const holdsSuspect = (history?: History): boolean => this.#holdsSuspect(document, markdown, history);
    if (!past?.history) return holdsSuspect();
    // A suspect that only history knows counts where the reader finds a dead name. The cheaper test goes first.
    const hasDeadName = (): boolean => unlessBlocked(() => prose.referencesIn(document).some(isUnexplained)) ?? true;
    return !past.history.timeline.isWalked && (this.#bytesToSpare -= markdown.text.length) > 0
      ? holdsSuspect() || (hasDeadName() && holdsSuspect(past.history))
      : holdsSuspect(past.history) && (holdsSuspect() || hasDeadName());
  }

  #holdsSuspect(document: Document, { text, fences }: Markdown, history?: History): boolean {
    const { workspace, workspace: { catalog } } = this.#inventory;
    if (fences.length > 0 && text.includes("pipeline:")) return true;
    const candidateAt = candidateReader(text, (name) => catalog.names.has(name));
    const further = document.kind === "manual" || document.kind === "supporting" ? FURTHER_IN_PASSING : 0;
    const standings = new Map<string, "sound" | "troubled" | "missing">();
    const [liveStyles, likeliest] = [new Set<string>(), new Map<string, number>()];
    for (const { 0: word, index: start } of text.matchAll(SHAPED)) {
      const [end, written, mark] = [start + word.length, splitPrefix(word), text[start - 1] ?? " "];
      const { name, plugin } = written;
      const isCompound = name.includes("-");
      const standing = catalog.names.has(name) || plugin || workspace.config.aliases.length > 0
        ? remember(standings, word, () => this.#standingOf(written, document))
        : "missing";
      const isEntry = (): boolean => BEFORE_ENTRY.test(text.slice(Math.max(0, start - 12), start));
      const style = `${mark}${isCompound}`;
      const isBeside = (): boolean => SKILL_NEAR.test(text.slice(Math.max(0, start - 20), end + 10));
      if (standing === "sound") {
        liveStyles.add(style).add(isEntry() ? "entry" : style);
        if (name === document.owner?.name && isBeside() && callsItself(candidateAt(start, end), document)) return true;
        continue;
      }
      const isSigned = !!plugin || ((mark === "/" || mark === "$") && !/[\w.~}>)/-]/.test(text[start - 2] ?? " "));
      const isWrapped = /[`*"'[]/.test(mark) && /[`*"'\]]/.test(text[end] ?? "");
      const isTraced = standing === "troubled" || this.#isTraced(name, isSigned || isWrapped, history);
      const isKin = isCompound && this.#isKin(name);
      const isShaped = isSigned || (isCompound && (isWrapped || isKin || mark === "/")) ||
        (isTraced && (isCompound || isWrapped));
      const candidate = (isShaped || isBeside()) && candidateAt(start, end);
      if (!candidate || (!isTraced && this.#isExplained(candidate))) continue;
      const { sign, wrap, isBesideSkill, followsCallVerb } = candidate;
      if (sign === "call" || sign === "file" || followsCallVerb || (isBesideSkill && wrap === "code")) return true;
      const fence = spanAt(fences, start);
      const least = standing === "troubled"
        ? LEAST_SCORE.troubled
        : isTraced
        ? LEAST_SCORE.traced
        : isBesideSkill && (isCompound || wrap !== "none")
        ? LEAST_SCORE.skillWord
        : sign !== "none" || plugin
        ? LEAST_SCORE.sign
        : isWrapped && isCompound && !fence
        ? LEAST_SCORE.wrapped
        : LEAST_SCORE.bare;
      const margin = screenScore(candidate, fence?.language) + (isKin ? BONUS.family : 0) - least - further;
      if (margin >= 0) return true;
      const [key, gain] = isEntry() && isCompound ? ["entry", margin + BONUS.entry] : [style, margin];
      likeliest.set(key, Math.max(gain, likeliest.get(key) ?? gain));
    }
    return [...likeliest].some(([style, margin]) => liveStyles.has(style) && margin + BONUS.style >= 0);
  }

  #standingOf(written: WrittenName, document: Document): "sound" | "troubled" | "missing" {
    const { component, elsewhere, provider } = this.#inventory.workspace.resolve(written, document);
    if (!component && !provider) return elsewhere ? "troubled" : "missing";
    if (!component) return "sound";
    const { owner } = document;
    const isOfEntry = !!written.plugin && !!component.plugin?.ownNames[0] &&
      !component.plugin.ownNames.includes(written.plugin.split(":")[0]!);
    if (elsewhere || isOfEntry) return "troubled";
    if (!owner || owner.path === component.path) return "sound";
    const isAway = owner.kind === "skill" && !!owner.plugin && !!component.plugin &&
      owner.plugin !== component.plugin &&
      !component.prefixes.some((name) => owner.plugin!.dependencies.includes(name));
    const isHidden = owner.kind === "skill" && !!this.#userOnly(component);
    const isUnseen = this.#hostsOf(owner).some((host) => !this.#hostsOf(component).includes(host));
    const lacksPrefix = component.kind === "command" && !!component.plugin && !written.plugin;
    return lacksPrefix || isAway || isHidden || isUnseen || this.#isAmiss(component) ? "troubled" : "sound";
  }

  readonly #userOnly = memo((component: Component) => userOnlySetting(this.#inventory.workspace, component));

  readonly #hostsOf = memo(({ path }: Component) => {
    const loading = Loading.of(this.#inventory);
    return loading.sightingsOf(path).filter((each) => !each.obstacle && !each.isGuest && !loading.switchOf(each)).map((
      { host },
    ) => host);
  });

  /** Whether a call of it may fail wherever it comes from. */
  readonly #isAmiss = memo((component: Component): boolean => {
    const inventory = this.#inventory;
    const { kind, plugin } = component;
    return inventory.isShelved(component) || (!!plugin && !loads(plugin, component)) ||
      (kind === "skill" && !!inventory.skillHolding(`${parentOf(component)}-`));
  });

  /** Whether the repository had the name, or has one that it may be a slip for. */
  #isTraced(name: string, isMarked: boolean, history?: History): boolean {
    return !!history?.componentsNamed(name)[0] || (isMarked && name.includes("-") && this.#isNear(name));
  }

  readonly #isNear = memo((name: string) =>
    this.#inventory.workspace.namesNear(name).some((near) => near.likeness === 1 || near.name.endsWith(`-${name}`))
  );

  readonly #isKin = memo((name: string) => this.#inventory.workspace.nameIndex().kinshipOf(name).sameStart > 0);

  /** Whether the word leads to something that is no skill. */
  #isExplained({ name, plugin, sign, isBesideSkill }: Candidate): boolean {
    const { layout } = this.#inventory;
    if (isPlaceholder(name)) return true;
    if (plugin || isBesideSkill || sign === "call" || sign === "file") return false;
    if (sign === "slash") return isBuiltInCommand(name) && !USER_ONLY.includes(name);
    return layout.agentNames().has(name) || layout.plugins().has(name);
  }
}

/** Only these are more than a hint. */
function callsItself(candidate: Candidate | undefined, { kind }: Document): boolean {
  return candidate?.sign === "call" ||
    (kind === "command" && (!!candidate?.isBesideSkill || candidate?.sign === "file"));
}
