/** Tells a session once, when it first uses the memory, that team mode hides a local one. */
import type { Session } from "./session.ts";
import type { Tool } from "./tool.ts";

const CATEGORIES: readonly Tool["category"][] = ["memory", "coordination", "progress"];
const told = new WeakMap<Session, Set<string>>();

export async function hiddenMemoryWarnings({ category }: Tool, session: Session): Promise<string[]> {
  if (!session.workspaces.team || !CATEGORIES.includes(category)) return [];
  const [workspace, roots] = [session.active, told.get(session) ?? new Set<string>()];
  if (roots.has(workspace.project.root)) return [];
  told.set(session, roots.add(workspace.project.root));
  return (await import("../engines/memory-data/push.ts")).hiddenMemoryNotes(workspace);
}
