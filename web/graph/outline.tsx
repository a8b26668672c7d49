/** The map as nested lists, for screen readers and for those who prefer one. */
import { Icon } from "../components/index.ts";
import { select, selected } from "../state/index.ts";
import { subjectOf, toggle } from "./actions.ts";
import { Mark } from "./legend.tsx";
import type { Body, Link } from "./scene.ts";
import { kindOf, shapeOf } from "./shapes.ts";
import type { Stage } from "./stage.ts";
import { factsOf } from "./tooltip.tsx";

const NAMED_LINKS = 5;

function descriptionOf(body: Body): string {
  const named = (title: string, end: "from" | "to"): string => {
    const links = body.links.filter((link) => link[end] !== body);
    const nameOf = (link: Link): string => link[end].node.name + (link.isGuess ? " (guessed)" : "");
    const more = links.length > NAMED_LINKS ? ` and ${links.length - NAMED_LINKS} more` : "";
    return links.length > 0 ? ` ${title} ${links.slice(0, NAMED_LINKS).map(nameOf).join(", ")}${more}.` : "";
  };
  return `${kindOf(body.node)}. ${factsOf(body)}.${named("Uses", "to")}${named("Used by", "from")}`;
}

function Entry({ body, stage }: { body: Body; stage: Stage }) {
  const { node, members, color } = body;
  const isOpen = node.state === "open";
  const subject = subjectOf(body);
  const hold = (): void => {
    stage.inHand.value = node.id;
  };
  return (
    <li>
      <div class="graph-entry">
        {node.opens !== undefined && (
          <button
            type="button"
            class="graph-twisty"
            aria-label={`${isOpen ? "Collapse" : "Expand"} ${node.name}`}
            aria-expanded={isOpen}
            onClick={() => toggle(body)}
          >
            <Icon name={body.isGroup ? "down" : "right"} size={14} />
          </button>
        )}
        <button
          type="button"
          class="graph-name"
          title={descriptionOf(body)}
          aria-current={subject !== undefined && selected.value === subject}
          onClick={() => (subject === undefined ? toggle(body) : select(subject))}
          onFocus={hold}
          onPointerEnter={hold}
        >
          <Mark shape={shapeOf(node)} color={color} isHollow={!node.program || node.kind === "more"} />
          <span>{node.name}</span>
        </button>
      </div>
      {members.length > 0 && <Entries bodies={members} stage={stage} />}
    </li>
  );
}

function Entries({ bodies, stage }: { bodies: readonly Body[]; stage: Stage }) {
  return (
    <ul>
      {bodies.map((body) => (
        <Entry key={body.node.id} body={body} stage={stage} />
      ))}
    </ul>
  );
}

export function Outline({ stage }: { stage: Stage }) {
  const letGo = (): void => {
    stage.inHand.value = undefined;
  };
  return (
    <nav class="graph-outline" aria-label="Nodes of the graph" onPointerLeave={letGo} onFocusOut={letGo}>
      <Entries bodies={stage.scene.value?.top ?? []} stage={stage} />
    </nav>
  );
}
