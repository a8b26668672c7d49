/** The lists of the overview that are good places to begin reading at. */
import { counted, grouped } from "../../src/engines/wording.ts";
import type { architecture } from "../../src/tools/families/overview.ts";
import type { DataOf } from "../../src/tools/tool.ts";
import { Badge, Row } from "../components/index.ts";
import { type Listing, ListSection } from "./shared/lists.tsx";
import { Bar } from "./shared/parts.tsx";
import { detailsOf } from "./shared/references.ts";

export type Overview = Listing<DataOf<typeof architecture>>;

export function Hotspots({ of: { data, cut } }: { of: Overview }) {
  const hotspots = data?.hotspots ?? [];
  return (
    <ListSection
      title="Hotspots"
      note={`The ${counted(hotspots.length + cut("hotspots").omitted, "symbol")} with the most callers.`}
      items={hotspots}
      first={8}
      {...cut("hotspots")}
    >
      {({ name, file, line, caller_count }) => (
        <Row to={detailsOf({ name, file, line })} name={name} file={file}>
          <Bar share={caller_count / (hotspots[0]?.caller_count ?? 1)} />
          <span class="figure" title={counted(caller_count, "caller")}>
            {grouped(caller_count)}
          </span>
        </Row>
      )}
    </ListSection>
  );
}

export function EntryPoints({ of: { data, cut } }: { of: Overview }) {
  return (
    <ListSection title="Entry points" items={data?.entry_points ?? []} first={5} {...cut("entry_points")}>
      {({ name, type, file }) => (
        <Row to={detailsOf(file)} name={name} file={file}>
          <Badge>{type}</Badge>
        </Row>
      )}
    </ListSection>
  );
}
