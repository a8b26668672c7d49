import { boltOf } from "../engines/publish/leased.ts";
import { publish } from "../engines/publish/publish.ts";
import { ownName, unpublish } from "../engines/publish/remove.ts";
import { counted } from "../engines/wording.ts";
import { sessionOptions } from "./open.ts";
import { printJson, printLines, printNote } from "./output.ts";

export interface PublishFlags {
  readonly name?: string;
  readonly branch?: string;
  readonly remove?: boolean;
  readonly json?: boolean;
}

export async function publishCommand(folder: string | undefined, flags: PublishFlags): Promise<void> {
  const { workspaces, start } = sessionOptions(folder, { serving: false });
  const given = flags.name?.trim() || start.name;
  const options = { branch: flags.branch, onWait: () => printNote("Waiting for another publisher of this branch.") };
  try {
    await boltOf(workspaces.team);
    if (flags.remove) {
      const name = given ?? (await workspaces.visit(start.root, ownName));
      const removed = await unpublish(workspaces.team, name, options);
      return flags.json ? printJson({ name, removed }) : printLines([`Removed ${name} (${removed.join(", ")}).`]);
    }
    // The registry adds a number to a name that another folder holds, but the team must get the one that was given.
    const report = await publish(workspaces.open(start.root, { ...start, name: given }), { ...options, name: given });
    if (flags.json) return printJson(report);
    const { name, branch, version, totals, filesChanged, filesRemoved, durationMs } = report;
    if (!report.changed) return printLines([`${name} (${branch}) is up to date, at version ${version}.`]);
    printLines([`Published ${name} (${branch}) as version ${version} in ${(durationMs / 1000).toFixed(1)} s.`]);
    const graph = `${counted(totals.nodes, "node")} and ${counted(totals.edges, "edge")}`;
    printLines([`${counted(filesChanged, "file")} changed, ${filesRemoved} removed. The graph has ${graph}.`]);
  } finally {
    await workspaces.close();
  }
}
