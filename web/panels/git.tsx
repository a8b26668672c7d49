/** Ownership and History: what git knows of the selected file or symbol. */
import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../src/engines/wording.ts";
import type { explain } from "../../src/tools/families/explain.ts";
import type { history, ownership } from "../../src/tools/families/git.ts";
import { useTool } from "../api/index.ts";
import { Empty, type IconName, Link, Section } from "../components/index.ts";
import { navigate, selected } from "../state/index.ts";
import { ListSection } from "./shared/lists.tsx";
import { Answered, Bar, Head, Notice } from "./shared/parts.tsx";
import { isGroup, withoutPart } from "./shared/references.ts";
import { SymbolPicker } from "./shared/symbol-picker.tsx";

const FIRST_COMMITS = 15;
const MAX_COMMITS = 50;

type Subject = { readonly file: string; readonly symbol?: string };

function Owners(subject: Subject) {
  const blamed = useTool<typeof ownership>("code_ownership", { ...subject, profile: "debug" });
  return (
    <Answered from={blamed}>
      {({ owners, uncommittedLines, note }) => {
        if (owners.length === 0) return <Empty title="No committed lines">{note}</Empty>;
        const total = owners.reduce((sum, { lines }) => sum + lines, uncommittedLines);
        const uncommitted =
          uncommittedLines > 0 && `${uncommittedLines} of ${counted(total, "line")} not committed yet.`;
        return (
          <>
            {note && <Notice>{note}</Notice>}
            <ListSection title="Owners" note={uncommitted} items={owners} first={12}>
              {({ name, email, lines, date }) => (
                <article class="card">
                  <p class="card-title">
                    <span>{name}</span>
                    <span class="figure">{counted(lines, "line")}</span>
                    <Bar share={lines / total} />
                    <span class="figure">{Math.round((100 * lines) / total) || "<1"}%</span>
                  </p>
                  <p class="card-meta">
                    <span>{email}</span>
                    <time title="Their newest line here">{date}</time>
                  </p>
                </article>
              )}
            </ListSection>
          </>
        );
      }}
    </Answered>
  );
}

function Commits(subject: Subject) {
  const [limit, setLimit] = useState(FIRST_COMMITS);
  const logged = useTool<typeof history>(
    "code_history",
    { ...subject, limit, profile: "debug" },
    { keepPrevious: true },
  );
  return (
    <Answered from={logged}>
      {({ commits, hasMore, note }) =>
        commits.length === 0 ? (
          <Empty title="No commits">{note}</Empty>
        ) : (
          <>
            {note && <Notice>{note}</Notice>}
            <Section title="Commits">
              <ol class="timeline">
                {commits.map(({ hash, message, author, date }) => (
                  <li key={hash}>
                    <p class="card-title">{message}</p>
                    <p class="card-meta">
                      <code title={hash}>{hash.slice(0, 7)}</code>
                      <span>{author}</span>
                      <time>{date}</time>
                    </p>
                  </li>
                ))}
              </ol>
              {hasMore && limit < MAX_COMMITS && (
                <button type="button" class="more" onClick={() => setLimit(MAX_COMMITS)}>
                  Show more <span>the newest {commits.length} are listed</span>
                </button>
              )}
              {hasMore && commits.length === MAX_COMMITS && (
                <p class="note">
                  These are the newest {MAX_COMMITS}. <code>git log</code> has the rest.
                </p>
              )}
            </Section>
          </>
        )
      }
    </Answered>
  );
}

interface Props {
  readonly title: string;
  readonly about: string;
  readonly icon: IconName;
  readonly body: ComponentType<Subject>;
}

function OnSelection({ title, about, icon, body: Body }: Props) {
  const element = selected.value && !isGroup(selected.value) ? withoutPart(selected.value) : undefined;
  const explained = useTool<typeof explain>("code_explain", element ? { element, depth: 1 } : undefined);
  const { data } = explained;
  const prompt = (
    <Empty icon={icon} title="Pick a file or a symbol">
      {selected.value
        ? "A folder or a group has no lines of its own."
        : "Select one on the graph, or type its name above."}
    </Empty>
  );
  return (
    <>
      <Head title={title} about={about}>
        {data && data.type !== "FILE" && data.type !== "FOLDER" && (
          <Link to={{ node: data.properties.path }} class="chip">
            Whole file
          </Link>
        )}
      </Head>
      <div class="controls">
        <SymbolPicker
          label="Of"
          placeholder="A file or a symbol"
          value={data?.id ?? element}
          onPick={(node) => navigate({ node })}
        />
      </div>
      {!element && prompt}
      <Answered from={explained}>
        {({ id, type, properties }) =>
          type === "FOLDER" ? prompt : <Body key={id} file={properties.path} {...(type !== "FILE" && { symbol: id })} />
        }
      </Answered>
    </>
  );
}

export function OwnershipPanel() {
  return (
    <OnSelection title="Ownership" about="Who last changed each line, by git blame." icon="ownership" body={Owners} />
  );
}

export function HistoryPanel() {
  return (
    <OnSelection title="History" about="The commits that changed it, newest first." icon="history" body={Commits} />
  );
}
