/** Claims and decisions, as Details and Agents show them. */
import type { ComponentChildren } from "preact";
import { Badge, Link } from "../../components/index.ts";
import { detailsOf, nameIn } from "./references.ts";

const MINUTE = 60_000;
const UNITS = [
  ["year", 365 * 24 * 60 * MINUTE],
  ["month", 30 * 24 * 60 * MINUTE],
  ["day", 24 * 60 * MINUTE],
  ["hour", 60 * MINUTE],
  ["minute", MINUTE],
] as const;

function When({ time }: { time: number }) {
  const ahead = time - Date.now();
  const [unit, length] = UNITS.find(([, length]) => Math.abs(ahead) >= length) ?? [];
  const date = new Date(time);
  return (
    <time dateTime={date.toISOString()} title={date.toLocaleString()}>
      {unit && length ? new Intl.RelativeTimeFormat("en").format(Math.trunc(ahead / length), unit) : "just now"}
    </time>
  );
}

export function CodeLink({ id }: { id: string }) {
  return (
    <Link to={detailsOf(id)} class="symbol-link" title={id}>
      {nameIn(id)}
    </Link>
  );
}

interface ClaimProps {
  readonly agentId: string;
  readonly intent: string;
  readonly since: number;
  readonly target: ComponentChildren;
  readonly children?: ComponentChildren;
}

export function ClaimCard({ agentId, intent, since, target, children }: ClaimProps) {
  return (
    <article class="card">
      <p class="card-title">
        <span>{intent}</span>
        {children}
      </p>
      <p class="card-meta">
        <Badge tone="accent">{agentId}</Badge>
        {target}
        <When time={since} />
      </p>
    </article>
  );
}

interface Decision {
  readonly content: string;
  readonly agentId: string;
  readonly timestamp: number;
  readonly outcome?: string | undefined;
  readonly possiblyOutdated?: boolean | undefined;
}

interface DecisionProps {
  readonly decision: Decision;
  readonly rationale: unknown;
  /** The code that it is about. */
  readonly children?: ComponentChildren;
}

export function DecisionCard({ decision, rationale, children }: DecisionProps) {
  const { content, agentId, timestamp, outcome, possiblyOutdated } = decision;
  return (
    <article class="card">
      <p class="card-title">
        <span>{content}</span>
        {outcome && outcome !== "success" && <Badge tone={outcome === "failure" ? "bad" : "neutral"}>{outcome}</Badge>}
        {possiblyOutdated && (
          <Badge tone="warn" title="Its code has changed since, or is gone">
            possibly outdated
          </Badge>
        )}
      </p>
      {typeof rationale === "string" && <p class="muted">{rationale}</p>}
      <p class="card-meta">
        <Badge>{agentId}</Badge>
        {children}
        <When time={timestamp} />
      </p>
    </article>
  );
}
