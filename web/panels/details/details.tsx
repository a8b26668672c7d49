import { counted } from "../../../src/engines/wording.ts";
import type { explain } from "../../../src/tools/families/explain.ts";
import type { DataOf } from "../../../src/tools/tool.ts";
import { Badge, Empty, FilePath, Icon, LabelMark, Link, Row } from "../../components/index.ts";
import { selected } from "../../state/index.ts";
import { type Listing, ListSection, useListing } from "../shared/lists.tsx";
import { ClaimCard, CodeLink, DecisionCard } from "../shared/memory.tsx";
import { Answered } from "../shared/parts.tsx";
import { detailsOf, isGroup, lineIn, withoutPart } from "../shared/references.ts";
import { BlastRadius } from "./blast-radius.tsx";
import { Calls } from "./calls.tsx";
import { Community } from "./community.tsx";
import { Source } from "./source.tsx";
import { Start } from "./start.tsx";

type Explained = DataOf<typeof explain>;

/** The first paragraph, with the rest folded away. */
function Doc({ text }: { text: string }) {
  const [first, ...rest] = text.split(/\n\s*\n|\n(?=@)/);
  if (rest.length === 0) return <p class="muted">{first}</p>;
  return (
    <details class="doc muted">
      <summary>{first}</summary>
      <p>{text.slice(first?.length).trim()}</p>
    </details>
  );
}

function Heading({ id, type, properties }: Explained) {
  const { name, qualifiedName, label, kind, path, startLine, LOC, language, isExported, complexity } = properties;
  const isSymbol = type !== "FOLDER" && type !== "FILE";
  return (
    <header class="subject">
      <h2>
        <LabelMark label={label} />
        <span>{isSymbol ? qualifiedName : name}</span>
      </h2>
      {isSymbol ? (
        <Link to={detailsOf(path)} title="Open the file">
          <FilePath file={path} line={startLine} />
        </Link>
      ) : (
        <FilePath file={id} />
      )}
      <p class="card-meta">
        <Badge>{type === "FOLDER" ? "folder" : kind}</Badge>
        {language && <Badge>{language}</Badge>}
        {isSymbol && isExported && <Badge>exported</Badge>}
        {type !== "FOLDER" && <span>{counted(LOC, "line")}</span>}
        {complexity !== undefined && <span>complexity {complexity}</span>}
      </p>
      {properties.doc && <Doc text={properties.doc} />}
      {isSymbol && (
        <p class="actions">
          <Link to={{ tab: "path", from: id }} class="chip">
            <Icon name="path" size={12} /> Path from here
          </Link>
          <Link to={{ tab: "path", to: id }} class="chip">
            <Icon name="path" size={12} /> Path to here
          </Link>
        </p>
      )}
    </header>
  );
}

function Subject({
  data,
  cut,
  marked,
}: {
  data: Explained;
  cut: Listing<Explained>["cut"];
  marked: number | undefined;
}) {
  const { id, type, properties, members, tests, decisions = [], claims = [] } = data;
  const isFolder = type === "FOLDER";
  return (
    <>
      <Heading {...data} />
      {!isFolder && <Source id={id} language={properties.language} marked={marked} />}
      <ListSection title="Claims" items={claims} {...cut("claims")}>
        {(claim) => <ClaimCard {...claim} target={<CodeLink id={claim.targetId} />} />}
      </ListSection>
      <ListSection title="Decisions" items={decisions} first={3} {...cut("decisions")}>
        {(decision) => (
          <DecisionCard decision={decision} rationale={decision.rationale}>
            {decision.about && <CodeLink id={decision.about} />}
          </DecisionCard>
        )}
      </ListSection>
      <ListSection
        title={isFolder ? "Contents" : "Members"}
        items={members}
        first={isFolder ? 15 : 6}
        {...cut("members")}
      >
        {(member) => (
          <Row
            to={detailsOf(member.id ?? { ...member, file: properties.path })}
            label={member.label}
            name={member.name}
          >
            {!isFolder && <span class="figure">line {member.line}</span>}
          </Row>
        )}
      </ListSection>
      <Calls id={id} isCallable={type === "FUNCTION"} />
      <BlastRadius id={id} isSymbol={!isFolder && type !== "FILE"} />
      <ListSection title="Tested directly by" items={tests} first={5} {...cut("tests")}>
        {({ source, file, line }) => (
          <Row to={detailsOf({ name: source, file, line })} name={source} file={file} line={line} />
        )}
      </ListSection>
    </>
  );
}

function Details({ reference }: { reference: string }) {
  const explained = useListing<typeof explain>("code_explain", { element: reference, depth: 1, profile: "debug" });
  return (
    <Answered from={explained}>
      {(data) => <Subject key={data.id} data={data} cut={explained.cut} marked={lineIn(reference)} />}
    </Answered>
  );
}

export function DetailsPanel() {
  const reference = selected.value && withoutPart(selected.value);
  if (!reference) {
    return (
      <>
        <Empty icon="details" title="Select something to see its code">
          Pick a node on the graph, or press <kbd>/</kbd> to search.
        </Empty>
        <Start />
      </>
    );
  }
  return isGroup(reference) ? <Community id={reference} /> : <Details key={reference} reference={reference} />;
}
