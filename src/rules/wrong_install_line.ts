import type { PluginLine, Word } from "../loading/install_lines.ts";
import { Loading } from "../loading/loading.ts";
import { locateInLine } from "../markdown/location.ts";
import { Source } from "../markdown/source.ts";
import { nearNames } from "../names.ts";
import { isPlaceholder } from "../reading/forms.ts";
import { memo, scalarText } from "../values.ts";
import type { Inventory } from "../workspace/inventory.ts";
import type { Rule, Violation } from "./rule.ts";

export const wrongInstallLine: Rule = {
  code: "wrong-install-line",
  severity: "warning",
  evidence: "host",
  explanation:
    "A command in a README or a setup guide that installs this repository names its marketplace, and a plugin or skill that it has.",
  example: {
    ".claude-plugin/marketplace.json":
      '{ "name": "town", "owner": { "name": "Town" }, "plugins": [{ "name": "bakery", "source": "./" }] }',
    "README.md": "Run `claude plugin install bakeries@town`.",
  },
  onRepository({ inventory }) {
    const loading = Loading.of(inventory);
    const { plugins, skills } = loading.installLines();
    const sourceAt = memo((path: string) => new Source(inventory.workspace.textIfAny(path)));
    const wrong = (path: string, word: Word, title: string, choices: string[], isCertain = false): Violation => {
      const location = locateInLine(path, sourceAt(path), word);
      const near = isCertain ? choices[0] : nearNames(word.text, choices)[0]?.name;
      const remedy = near ? isCertain ? `Write ${near}.` : `Did you mean ${near}?` : "Correct the line, or delete it.";
      return {
        ...location,
        target: word.text,
        name: word.text,
        message: `${title}, so the install fails. ${remedy}`,
        cause: { title, remedy },
        fix: isCertain ? { range: location.range, text: near! } : undefined,
      };
    };
    const marketplaces = inventory.layout.plugins().marketplaces.filter(({ path, name, isMisshapen }) =>
      typeof name === "string" && !isMisshapen && !inventory.isInSample(path)
    );
    const declared = memo((path: string) =>
      scalarText(loading.fileAt(path).readAs(undefined).fields.name).toLowerCase()
    );
    return [
      ...plugins.flatMap((line) => {
        const { path, plugin, marketplace } = line;
        const named = marketplaces.filter(({ name }) => name === marketplace.text);
        const homes = (named[0] ? named : marketplaces).filter(({ entries }) => entries.has(plugin.text));
        if (named[0] ? homes[0] || isPlaceholder(plugin.text) : !homes[0] || !isOfThisRepository(line, inventory)) {
          return [];
        }
        return named[0]
          ? [
            wrong(
              path,
              plugin,
              `The marketplace ${marketplace.text} has no plugin ${plugin.text}`,
              [...named[0].entries.keys()].map(scalarText),
            ),
          ]
          : [
            wrong(path, marketplace, `The marketplace is named ${homes[0]!.name}, and not ${marketplace.text}`, [
              `${homes[0]!.name}`,
            ], homes.every(({ name }) => name === homes[0]!.name)),
          ];
      }),
      ...skills.flatMap(({ path, skills: words }) =>
        // The installer goes by the frontmatter's name.
        words.filter(({ text }) =>
          !isPlaceholder(text) && !inventory.components("skill").some((each) => declared(each.path) === text)
        )
          .map((word) =>
            wrong(
              path,
              word,
              `No skill has the name ${word.text} in its frontmatter`,
              inventory.components("skill").map((each) => declared(each.path)),
            )
          )
      ),
    ];
  },
};

/** A plugin may be listed in others' marketplaces too. It is ours if no other is added, or if it is named after this repository. */
function isOfThisRepository({ marketplace: { text }, added }: PluginLine, inventory: Inventory): boolean {
  const isOwn = (source: string): boolean =>
    !inventory.knowsOwnRepository() || source[0] === "." || inventory.isOwnRepository(source);
  const namesOf = (source: string): string[] =>
    [source, ...source.split("/"), source.replace("/", "-")].map((each) => each.toLowerCase());
  const isNamedAfter = (source: string): boolean => namesOf(source).includes(text.toLowerCase());
  if (added.some((source) => !isOwn(source))) {
    return added.filter(isOwn).some(isNamedAfter) && added.filter(isNamedAfter).length === 1;
  }
  return added.some(isNamedAfter) || inventory.isNamed(text) || inventory.isOwnRepository(text);
}
