// What each host makes of one state of a repository. `deno task test:hosts` holds it to the real hosts.
import type { Host, Needs, Reader } from "../hosts/host.ts";
import { HOSTS } from "../hosts/hosts.ts";
import { isRecord, lazy, lookup, memo } from "../values.ts";
import type { Component } from "../workspace/document.ts";
import type { Inventory } from "../workspace/inventory.ts";
import type { Flaw } from "./flaws.ts";
import { type FormFault, FrontmatterFile } from "./frontmatter.ts";
import { installLinesIn } from "./install_lines.ts";
import { listedByInstaller } from "./installer.ts";
import { type Install, installsIn } from "./installs.ts";
import { flawsOfProjects, projectSettingsIn } from "./settings.ts";
import { type Sighting, sightingsInPlugin, sightingsInProjects } from "./sightings.ts";

/** A fault of a file's frontmatter, and what it costs on one host. */
export interface Harm {
  reader: Reader;
  fault: FormFault;
  cost: "project" | "file" | "fields";
}

const models = new WeakMap<Inventory, Loading>();

export class Loading {
  readonly #installs = lazy(() => installsIn(this.inventory));
  readonly installLines = lazy(() => installLinesIn(this.inventory));
  readonly flaws = lazy((): Flaw[] => [...this.#installs().flaws, ...flawsOfProjects(this.inventory)]);
  readonly sightings = lazy((): Sighting[] => [
    ...sightingsInProjects(this.inventory),
    ...this.installs().flatMap((install) => sightingsInPlugin(install, this.inventory)),
  ]);
  readonly #sightingsAt = lookup(this.sightings, ({ path }) => path);
  readonly #links = lazy(() => new Set(this.inventory.layout.tree.links));
  readonly listedByInstaller = lazy(() => listedByInstaller(this.inventory, memo((path) => this.fileAt(path))));

  static of(inventory: Inventory): Loading {
    if (!models.has(inventory)) models.set(inventory, new Loading(inventory));
    return models.get(inventory)!;
  }

  private constructor(private readonly inventory: Inventory) {}

  installs(): Install[] {
    return this.#installs().all;
  }

  sightingsOf(path: string): Sighting[] {
    return this.#sightingsAt(this.#links().has(path) && this.inventory.realPathOf(path) || path);
  }

  fileAt(path: string): FrontmatterFile {
    return new FrontmatterFile(this.inventory.workspace, path);
  }

  /** The hosts that the repository has a manifest or a folder of, or that its README installs to. */
  readonly hostsFound = lazy((): Host[] => {
    const { inventory, inventory: { layout } } = this;
    const ofPlugins = new Set(layout.plugins().all.flatMap(({ hosts }) => hosts));
    const hasFolder = ({ skills, commands = [], agents = [] }: Host): boolean =>
      [skills, ...[...commands, ...agents].map(({ folder }) => folder)].some((folder) =>
        folder && inventory.has(folder.slice(0, -1))
      );
    const settings = inventory.documents.filter(({ kind, path }) => kind === "manifest" && !inventory.isInSample(path));
    return HOSTS.filter((host) =>
      ofPlugins.has(host) || hasFolder(host) || this.installLines().hosts.has(host) ||
      layout.plugins().marketplaces.some((each) => each.host === host) ||
      settings.some(({ path }) => host.settings?.test(`/${path}`)) ||
      this.sightings().some((each) => each.host === host && !each.isGuest)
    );
  });

  /** Whether a failure on a host is an error. */
  isMeant(reader: Reader): boolean {
    const { hosts } = this.inventory.workspace.config;
    return hosts ? hosts.includes(reader.id) : this.hostsFound().includes(reader as Host);
  }

  /** What a host loses by the frontmatter of a file that it has come upon. */
  harmOf(
    { host, kind, install }: Pick<Sighting, "kind" | "install"> & { host: Reader },
    file: FrontmatterFile,
  ): Harm | undefined {
    const needs: Needs | undefined = kind === "skill"
      ? host.needs?.skill
      : kind === "agent" && !install
      ? host.needs?.projectAgent
      : undefined;
    const obstacle = file.obstacle(host.dialect, needs);
    if (obstacle) return { reader: host, fault: obstacle, cost: needs!.isFatal ? "project" : "file" };
    const lack = host.needs?.description && file.lackOfDescription(host.dialect);
    return lack ? { reader: host, fault: lack, cost: "fields" } : undefined;
  }

  /** How a manual has the installer copy a skill, if any does. */
  copyOf({ name, path }: Component): "alone" | "with the rest" | undefined {
    const lines = this.installLines().skills;
    if (lines.length === 0 || !this.#offered().has(path)) return undefined;
    if (lines.some(({ skills }) => skills.length === 1 && skills[0]!.text === name)) return "alone";
    return lines.some(({ skills }) => skills.length === 0 || skills.some(({ text }) => text === name))
      ? "with the rest"
      : undefined;
  }

  /** It offers a project's own skills too, though nobody is meant to take them. */
  readonly #offered = lazy(() => new Set([...this.listedByInstaller().values()].filter((path) => path[0] !== ".")));

  /** What takes a plugin's skill's name from it: a command, or a skill that comes first. */
  readonly rivalOf = (sighting: Sighting): Sighting | undefined => {
    const { kind, install, callName, host } = sighting;
    if (kind !== "skill" || !install || !host.plugins!.isFull) return undefined;
    const rivals = this.#calledIn(install)(callName);
    const winner = rivals.find((each) => each.kind === "command") ?? rivals[0];
    return winner?.path === sighting.path ? undefined : winner;
  };

  readonly #inInstall = lookup(this.sightings, ({ install }) => install);
  readonly #calledIn = memo((install: Install) =>
    lookup(
      () => this.#inInstall(install).filter(({ obstacle, kind }) => !obstacle && kind !== "agent"),
      ({ callName }) => callName,
    )
  );

  /** The files that a host has once it has installed every plugin and started at the root, each with whether it is described. */
  loadedBy(host: Host): Map<string, boolean> {
    const found = this.sightings().filter((each) => each.host === host && !each.obstacle && !this.rivalOf(each))
      .filter(({ install, project }) => install ? install.entry && !install.isRefused : project === "")
      .filter((each) => this.switchOf(each)?.state !== "off")
      .map((each) => ({ path: each.path, cost: this.harmOf(each, this.fileAt(each.path))?.cost }));
    const kept = found.some(({ cost }) => cost === "project") ? [] : found.filter(({ cost }) => cost !== "file");
    return new Map(kept.map(({ path, cost }) => [path, !cost]));
  }

  /** The setting by which a project keeps one of its skills from the model. */
  switchOf({ host, project, seenAt }: Sighting): { path: string; state: string } | undefined {
    const name = /([^/]+?)(?:\/SKILL)?\.\w+$/.exec(seenAt)![1]!;
    return this.#switches().get(`${host.id} ${project} ${name}`);
  }

  readonly #switches = lazy(() =>
    new Map(
      // A local file is one user's own.
      projectSettingsIn(this.inventory).filter(({ path }) => !path.includes(".local.")).flatMap((
        { host, path, content },
      ) =>
        Object.entries(isRecord(content.skillOverrides) ? content.skillOverrides : {})
          .filter(([, state]) => state === "off" || state === "user-invocable-only")
          .map((
            [name, state],
          ) => [`${host.id} ${path.replace(/[^/]+\/[^/]+$/, "")} ${name}`, { path, state: `${state}` }])
      ),
    )
  );
}
