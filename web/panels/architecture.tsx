import { counted } from "../../src/engines/wording.ts";
import type { architecture } from "../../src/tools/families/overview.ts";
import type { validateArchitecture } from "../../src/tools/families/rules.ts";
import { Badge, FilePath, Icon, Link, Row, Section } from "../components/index.ts";
import { EntryPoints, Hotspots, type Overview } from "./landmarks.tsx";
import { List, ListSection, useListing } from "./shared/lists.tsx";
import { CodeLink } from "./shared/memory.tsx";
import { Answered, Bar, Head, Stats } from "./shared/parts.tsx";
import { detailsOf } from "./shared/references.ts";

type Data = NonNullable<Overview["data"]>;

const TONES = { pass: "good", warn: "warn", fail: "bad" } as const;
const RULE_NAMES = {
  max_cycle_depth: "Import cycles",
  convention_naming: "Naming",
  layer_isolation: "Layer isolation",
};

function Fitness({ rules }: { rules: Data["fitness"] }) {
  return (
    <Section title="Fitness">
      {rules.map(({ name, status, detail, description, examples = [] }) => (
        <details key={name} class="rule">
          <summary>
            <Badge tone={TONES[status]}>{status}</Badge>
            <span>
              <b>{RULE_NAMES[name]}</b> <span class="muted">{detail}</span>
            </span>
          </summary>
          <p class="note">{description}</p>
          {examples.map((example) => (
            <p key={example} class="note mono">
              {example}
            </p>
          ))}
        </details>
      ))}
    </Section>
  );
}

function Violations() {
  const checked = useListing<typeof validateArchitecture>("arch_validate", {});
  return (
    <Answered from={checked}>
      {({ violations, notes = [] }) => (
        <ListSection
          title="Violations and cycles"
          note={[checked.answer?.summary, checked.answer?.hint, ...notes].join(" ")}
          empty="None found."
          items={violations}
          first={3}
          {...checked.cut("violations")}
        >
          {({ type, severity, message, suggestion, file, lineNumber, steps }) => (
            <article class="card">
              <p class="card-title">
                <span>{message}</span>
                <Badge tone={severity === "error" ? "bad" : "warn"}>{type === "circular" ? "cycle" : severity}</Badge>
              </p>
              {type !== "circular" && <p class="muted">{suggestion}</p>}
              {(steps ?? [`${file}:${lineNumber}`]).map((site) => (
                <Link key={site} to={detailsOf(site)}>
                  <FilePath file={site} />
                </Link>
              ))}
            </article>
          )}
        </ListSection>
      )}
    </Answered>
  );
}

function Structure({ overview, data }: { overview: Overview; data: Data }) {
  const { cut } = overview;
  const languages = Object.entries(data.languages).sort(([, a], [, b]) => b - a);
  const files = languages.reduce((sum, [, count]) => sum + count, 0);
  const modules = new Map(data.modules.map((module) => [module.name, module]));
  return (
    <>
      <Section title="Size and languages">
        <Stats
          of={{
            Files: files,
            Nodes: data.node_count,
            Edges: data.edge_count,
            Modules: data.modules.length + cut("modules").omitted,
          }}
        />
        <List items={languages} first={4}>
          {([language, count]) => (
            <Row name={language}>
              <span class="figure">{counted(count, "file")}</span>
              <Bar share={count / files} />
            </Row>
          )}
        </List>
      </Section>
      <Fitness rules={data.fitness} />
      <Hotspots of={overview} />
      <ListSection
        title="Layers"
        note={data.layers_source === "configured" ? "As configured." : "Inferred from imports, the lowest first."}
        empty="The project has no layers."
        items={data.layers}
        first={8}
        {...cut("layers")}
      >
        {({ id, name = id, files = 0, canImport }) => {
          const module = canImport ? undefined : modules.get(id);
          const uses = canImport ?? Object.keys(module?.depends_on ?? {});
          const text = uses.length > 0 ? `${canImport ? "may use" : "uses"} ${uses.join(", ")}` : "";
          return (
            <Row to={module && detailsOf(module.path ?? module.name)} name={name}>
              <span class="row-aside" title={text}>
                {text}
              </span>
              <span class="figure">{counted(files, "file")}</span>
            </Row>
          );
        }}
      </ListSection>
      <Violations />
      <EntryPoints of={overview} />
      <ListSection title="Routes" empty="No route was found." items={data.routes} {...cut("routes")}>
        {({ method, path, handler, file, line }) => (
          <Row
            to={file ? detailsOf({ name: `${method} ${path}`, file, line }) : undefined}
            label="CodeRoute"
            name={`${method} ${path}`}
          >
            <span class="row-aside">{handler}</span>
          </Row>
        )}
      </ListSection>
      <ListSection
        title="FFI bridges"
        empty="No call between languages was found."
        items={data.ffiBridges}
        {...cut("ffiBridges")}
      >
        {({ source, target, kind }) => (
          <p class="card card-meta">
            <CodeLink id={source} /> <Icon name="arrow" size={12} /> <CodeLink id={target} />
            <Badge>{kind.replace("ffi_", "")}</Badge>
          </p>
        )}
      </ListSection>
    </>
  );
}

export function ArchitecturePanel() {
  const overview = useListing<typeof architecture>("code_get_architecture", {});
  return (
    <>
      <Head title="Architecture" about="Counts cover every file. The lists leave out tests and examples." />
      <Answered from={overview}>{(data) => <Structure overview={overview} data={data} />}</Answered>
    </>
  );
}
