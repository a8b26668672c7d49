import { counted, grouped } from "../../../src/engines/wording.ts";
import type { analyzeImpact } from "../../../src/tools/families/impact.ts";
import { Badge, Row, Section } from "../../components/index.ts";
import { field, navigate } from "../../state/index.ts";
import { List, ListSection, useListing } from "../shared/lists.tsx";
import { Answered, FileRow, Stats, useHighlight } from "../shared/parts.tsx";
import { detailsOf, referenceTo } from "../shared/references.ts";

const DEPTH = 3;
const MAX_DRAWN = 1000;
const radius = field("radius");

/** That of a file or a folder would fill the graph, so only a symbol's is drawn unasked. */
export function BlastRadius({ id, isSymbol }: { id: string; isSymbol: boolean }) {
  const impact = useListing<typeof analyzeImpact>("code_analyze_impact", { symbol_name: id, depth: DEPTH });
  const dependents = impact.data ? [...impact.data.callers, ...impact.data.transitive_dependents] : [];
  const isDrawn = radius.value ? radius.value === "on" : isSymbol;
  const drawn = dependents.slice(0, MAX_DRAWN).map(referenceTo);
  useHighlight(isDrawn && drawn.length > 0 ? { kind: "impact", nodes: [id, ...drawn] } : undefined);
  const { omitted, fetchMore } = impact.cut("transitive_dependents");
  const isCut = omitted + impact.cut("callers").omitted > 0;
  return (
    <Answered from={impact}>
      {({ impact_summary: summary, routes, tests, widened = [] }) => {
        const share = (kind: "certain" | "possible") => {
          const items = dependents.filter((it) => Boolean(it.possible) === (kind === "possible"));
          return { kind, items, total: Math.max(items.length, isCut ? summary[kind] : 0) };
        };
        const [certain, possible] = [share("certain"), share("possible")];
        const total = certain.total + possible.total;
        return (
          <>
            <Section title="Blast radius">
              {total > 0 && (
                <button
                  type="button"
                  class="chip section-action"
                  aria-pressed={isDrawn}
                  onClick={() => navigate({ radius: isDrawn ? "off" : "on" }, { replace: true })}
                >
                  Show on graph
                </button>
              )}
              <Stats
                of={{ Certain: certain.total, Possible: possible.total, Files: summary.files, Routes: summary.routes }}
              />
              <p class="note">
                {total > 0
                  ? `What a change may break, up to ${DEPTH} steps away.`
                  : "Nothing is known to depend on it."}
                {!summary.complete && " The walk was cut short, so these are lower bounds."}
                {isDrawn && drawn.length < total && ` The graph marks the first ${grouped(drawn.length)}.`}
              </p>
              {[certain, possible].map(({ kind, items, total }) =>
                total === 0 ? null : (
                  <section key={kind} aria-label={`Dependents that are ${kind}`}>
                    <h4 class="subhead">
                      {kind === "certain" ? "Certain" : "Possible: by a guess, or through an interface"}
                    </h4>
                    <List items={items} first={5} omitted={total - items.length} fetchMore={fetchMore}>
                      {(it) => (
                        <Row to={detailsOf(it)} name={it.qualified_name ?? it.name} file={it.file} line={it.line}>
                          <span class="figure" title={"path" in it ? it.path : undefined}>
                            {counted(it.depth, "step")}
                          </span>
                        </Row>
                      )}
                    </List>
                  </section>
                ),
              )}
            </Section>
            <ListSection title="Routes affected" items={routes} {...impact.cut("routes")}>
              {({ route, file, line, possible }) => (
                <Row to={detailsOf({ name: route, file, line })} label="CodeRoute" name={route} file={file} line={line}>
                  {possible && <Badge tone="warn">possible</Badge>}
                </Row>
              )}
            </ListSection>
            <ListSection
              title="Test files to run"
              empty="No test file depends on it."
              note={widened.map(({ path, why }) => `${path}: ${why}`).join(" ")}
              items={tests}
              first={5}
              {...impact.cut("tests")}
            >
              {(file) => <FileRow file={file} />}
            </ListSection>
          </>
        );
      }}
    </Answered>
  );
}
