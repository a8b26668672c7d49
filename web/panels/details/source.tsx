import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { counted } from "../../../src/engines/wording.ts";
import type { slice } from "../../../src/tools/families/slice.ts";
import { useResource, useTool } from "../../api/index.ts";
import { Loaded } from "../../components/index.ts";
import type { Token } from "./tokens.ts";
import "./source.css";

const PAGE_LINES = 300;
/** Colouring runs on the page's thread, and minified code would stall it. */
const MAX_COLOURED_CHARACTERS = 100_000;

interface Props {
  readonly language: string | undefined;
  readonly marked: number | undefined;
}

/** A method's own depth would only take room from a narrow panel. */
function withoutIndent(lines: string[]): string[] {
  const indent = /^\s*/.exec(lines[0] ?? "")?.[0] ?? "";
  const isShared = lines.every((line) => line.startsWith(indent) || line.trim() === "");
  return isShared ? lines.map((line) => line.slice(indent.length)) : lines;
}

function Lines({ code, startLine, language = "", marked }: Props & { code: string; startLine: number }) {
  const all = useMemo(() => withoutIndent(code.split("\n")), [code]);
  const markedAt = marked === undefined || marked >= startLine + all.length ? 0 : marked - startLine;
  const [wantedStart, setStart] = useState(markedAt < PAGE_LINES ? 0 : markedAt - PAGE_LINES / 2);
  // An edit may have shortened the code.
  const start = wantedStart < all.length ? wantedStart : 0;
  const [end, setEnd] = useState(start + PAGE_LINES);
  const text = all.slice(start, end).join("\n");
  const isTooLong = text.length > MAX_COLOURED_CHARACTERS;
  const coloured = useResource(isTooLong ? undefined : text, async () =>
    (await import("./tokens.ts")).tokenLines(text, language),
  );
  const lines: Token[][] = coloured.data ?? text.split("\n").map((line) => [{ text: line }]);
  const box = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const line = box.current?.querySelector<HTMLElement>("[aria-current]");
    // Not scrollIntoView, which would move the panel too.
    if (line) box.current?.scrollTo({ top: line.offsetTop - box.current.clientHeight / 3 });
  }, [marked]);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <section class="source" aria-label="Source" tabIndex={0} ref={box}>
        {start > 0 && (
          <button type="button" class="more" onClick={() => setStart(Math.max(0, start - PAGE_LINES))}>
            Show earlier <span>{counted(start, "line")} above</span>
          </button>
        )}
        <pre style={{ "--digits": String(startLine + start + lines.length).length }}>
          {lines.map((tokens, position) => {
            const line = startLine + start + position;
            return (
              <code key={line} data-line={line} aria-current={line === marked ? "location" : undefined}>
                {tokens.map((token) => (token.class ? <span class={token.class}>{token.text}</span> : token.text))}
                {"\n"}
              </code>
            );
          })}
        </pre>
        {end < all.length && (
          <button type="button" class="more" onClick={() => setEnd(end + PAGE_LINES)}>
            Show more <span>{counted(all.length - end, "line")} below</span>
          </button>
        )}
      </section>
      {isTooLong && <p class="note inset">This much text is shown without colours.</p>}
      {coloured.error && <p class="note inset">The colours could not be loaded: {coloured.error.message}</p>}
    </>
  );
}

export function Source({ id, ...props }: Props & { id: string }) {
  const source = useTool<typeof slice>("semantic_slice", { symbol: id, profile: "debug" });
  return (
    <Loaded from={source}>{({ code, startLine }) => <Lines code={code} startLine={startLine} {...props} />}</Loaded>
  );
}
