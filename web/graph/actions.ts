/** What the pointer, the keyboard and the list do to a node. Each is a change of the URL. */
import { signal } from "@preact/signals";
import { expanded, navigate, select, selected } from "../state/index.ts";
import { type Body, holdersOf, withMembers } from "./scene.ts";

/** The node that was last selected on the canvas. */
export const pointedAt = signal<string | undefined>(undefined);

/** What selecting a body selects. A folder's own files stand for the folder. */
export function subjectOf({ node: { kind, id, path } }: Body): string | undefined {
  if (kind === "files") return path === undefined ? id : path || undefined;
  return kind === "more" ? undefined : id;
}

export function pick(body: Body): void {
  const id = subjectOf(body);
  if (id === undefined) return;
  pointedAt.value = id;
  select(id);
}

/** Its holders open too, since those that are only ajar would close with the next selection. */
export function expand(body: Body): void {
  if (body.node.opens === undefined) return;
  const holders = holdersOf(body.parent).map(({ node }) => node.id);
  navigate({ expanded: [...new Set([...expanded.peek(), ...holders, body.node.opens])] });
}

/** A selection inside would hold the group ajar, so it moves to the group. */
export function collapse(group: Body): void {
  const inside = withMembers(group).map(({ node }) => node.id);
  const isInside = (id: string): boolean => inside.some((it) => id === it || id.startsWith(`${it}//page-`));
  const holdsSelection = group.node.state === "ajar" || inside.includes(selected.peek() ?? "");
  if (holdsSelection) pointedAt.value = subjectOf(group);
  navigate({
    expanded: expanded.peek().filter((id) => !isInside(id)),
    ...(holdsSelection && { node: subjectOf(group) }),
  });
}

export function toggle(body: Body): void {
  if (body.node.state === "open") collapse(body);
  else expand(body);
}
