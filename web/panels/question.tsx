import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { grouped } from "../../src/engines/wording.ts";
import type { questionRoute } from "../../src/http/routes/question.ts";
import { fileNameOf } from "../../src/model/paths.ts";
import type { graphQuery } from "../../src/tools/families/query.ts";
import { type ReplyOf, useRoute, useTool } from "../api/index.ts";
import { Empty, Link, Loaded, Row, Section } from "../components/index.ts";
import { field, navigate, selected } from "../state/index.ts";
import { List } from "./shared/lists.tsx";
import { Answered, Head, Notice } from "./shared/parts.tsx";
import { atLine, detailsOf, isGroup, nameIn } from "./shared/references.ts";

const MAX_RESULTS = 1000;
const question = field("question");

interface Citation {
  readonly id: string;
  readonly file: string;
  readonly line: number;
  readonly signature?: string;
}

function Cited({ id, file, line, signature }: Citation) {
  const isFile = id === file;
  const to = detailsOf(isFile ? { file, line } : atLine(id, line));
  return (
    <div class="citation">
      <Row to={to} name={isFile ? fileNameOf(file) : nameIn(id)} file={file} line={line} />
      {signature && <code title={signature}>{signature}</code>}
    </div>
  );
}

/** The route cites the best few. The tool behind it has the rest. */
function Further({ query, cited }: { query: string; cited: ReadonlySet<string> }) {
  const found = useTool<typeof graphQuery>("graph_query", { query, limit: MAX_RESULTS, profile: "debug" });
  return (
    <Answered from={found}>
      {(data) => {
        const { results } = data as { results: { nodeId: string; filePath: string; line: number }[] };
        return (
          <>
            <List items={results.filter(({ nodeId }) => !cited.has(nodeId))} first={25}>
              {({ nodeId, filePath, line }) => <Cited id={nodeId} file={filePath} line={line} />}
            </List>
            {results.length === MAX_RESULTS && <p class="note">Only the best {grouped(MAX_RESULTS)} are listed.</p>}
          </>
        );
      }}
    </Answered>
  );
}

function Answer({ query }: { query: string }) {
  const answer = useRoute<ReplyOf<typeof questionRoute>>("/api/codegraph/qa", { query: { q: query } });
  const [showsAll, setShowsAll] = useState(false);
  return (
    <Loaded from={answer}>
      {({ summary, citations, total, weak, notes }) => (
        <>
          <Section title="Answer">
            {weak && citations.length > 0 && <Notice>Nothing matches well. These are only the nearest.</Notice>}
            <p class="card-title">{summary}</p>
            <p class="note">{notes.join(" ")}</p>
          </Section>
          {citations.length > 0 && (
            <Section title="Citations" count={total}>
              {citations.map((citation) => (
                <Cited key={citation.id} {...citation} />
              ))}
              {showsAll && <Further query={query} cited={new Set(citations.map(({ id }) => id))} />}
              {total > citations.length && (
                <button type="button" class="more" onClick={() => setShowsAll(!showsAll)}>
                  {showsAll ? "Only the best" : "Show more"}
                  {!showsAll && <span>{`${citations.length} of ${grouped(total)}`}</span>}
                </button>
              )}
            </Section>
          )}
        </>
      )}
    </Loaded>
  );
}

function Examples() {
  const node = selected.value;
  const name = node?.includes("::") && !isGroup(node) ? nameIn(node) : undefined;
  const examples = [
    ...(name ? [`Who calls ${name}?`, `What does ${name} call?`] : []),
    "Where are errors handled?",
    "How are settings loaded?",
  ];
  return (
    <Empty icon="question" title="Ask about the code">
      Describe what it does, or ask who calls something.
      {examples.map((example) => (
        <Link key={example} to={{ question: example }} class="example">
          {example}
        </Link>
      ))}
    </Empty>
  );
}

export function QuestionPanel() {
  const query = question.value;
  const ask = (event: SubmitEvent & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    navigate({ question: String(new FormData(event.currentTarget).get("question")).trim() });
  };
  const box = useRef<HTMLInputElement>(null);
  // What is typed stays until the address has another question.
  useLayoutEffect(() => {
    if (box.current) box.current.value = query ?? "";
  }, [query]);
  return (
    <>
      <Head title="Q&A" about="Answered by search and the graph, with no language model." />
      <form class="controls ask" onSubmit={ask}>
        <input
          ref={box}
          class="input"
          name="question"
          aria-label="Question"
          placeholder="Where is the session saved?"
          autocomplete="off"
        />
        <button type="submit" class="button primary">
          Ask
        </button>
      </form>
      {query ? <Answer key={query} query={query} /> : <Examples />}
    </>
  );
}
