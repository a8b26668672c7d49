/** Lists that start short, say how much they leave out, and fetch the rest on demand. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { grouped } from "../../../src/engines/wording.ts";
import type { DataOf, Tool } from "../../../src/tools/tool.ts";
import { type InputOf, type ToolResource, useTool } from "../../api/index.ts";
import { Section } from "../../components/index.ts";

const FIRST_BUDGET = 24_000;
const GROWTH = 4;
const STEP = 50;

export interface Cut {
  /** How many rows the server left out. */
  readonly omitted?: number | undefined;
  readonly fetchMore?: (() => void) | undefined;
}

export interface Listing<Data> extends ToolResource<Data> {
  /** To spread into the `List` of that field. */
  cut(field: keyof Data & string): Required<Cut>;
}

/** As `useTool`, with a budget that grows on demand. Give the component a `key` if the input changes. */
export function useListing<T extends Tool>(name: string, input: InputOf<T> | undefined): Listing<DataOf<T>> {
  const [maxTokens, setMaxTokens] = useState(FIRST_BUDGET);
  const resource = useTool<T>(name, input && { ...input, maxTokens }, { keepPrevious: true });
  return {
    ...resource,
    cut: (field) => ({
      omitted: resource.answer?.omitted?.find(({ path }) => path === `data.${field}`)?.count ?? 0,
      fetchMore: () => setMaxTokens(maxTokens * GROWTH),
    }),
  };
}

interface ListProps<Item> extends Cut {
  readonly items: readonly Item[];
  readonly first?: number;
  readonly children: (item: Item) => ComponentChildren;
}

export function List<Item>({ items, first = 6, omitted = 0, fetchMore, children }: ListProps<Item>) {
  const [wanted, setWanted] = useState(first);
  const total = items.length + omitted;
  // A button for one row would take that row's room.
  const shown = items.slice(0, total === wanted + 1 ? total : wanted);
  const hasMore = shown.length < total;
  const showMore = (): void => {
    setWanted(shown.length + STEP);
    if (omitted > 0 && shown.length + STEP > items.length) fetchMore?.();
  };
  return (
    <>
      <ul>
        {shown.map((item, position) => (
          <li key={position}>{children(item)}</li>
        ))}
      </ul>
      {/* The one button stays, and so does the keyboard's focus. */}
      {(hasMore || wanted > first) && (
        <button type="button" class="more" onClick={hasMore ? showMore : () => setWanted(first)}>
          {hasMore ? "Show more" : "Show fewer"}
          <span>
            {grouped(shown.length)} of {grouped(total)}
          </span>
        </button>
      )}
    </>
  );
}

interface ListSectionProps<Item> extends ListProps<Item> {
  readonly title: string;
  /** Without it, an empty section is left out. */
  readonly empty?: string | undefined;
  readonly note?: ComponentChildren;
}

export function ListSection<Item>({ title, empty, note, ...list }: ListSectionProps<Item>) {
  const total = list.items.length + (list.omitted ?? 0);
  if (total === 0 && !empty) return null;
  return (
    <Section title={title} count={total}>
      {note && <p class="note">{note}</p>}
      {total > 0 ? <List {...list} /> : <p class="note">{empty}</p>}
    </Section>
  );
}
