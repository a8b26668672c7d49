import { counted } from "../../../src/engines/wording.ts";
import type { clusters } from "../../../src/tools/families/clusters.ts";
import { useTool } from "../../api/index.ts";
import { Empty } from "../../components/index.ts";
import { ListSection } from "../shared/lists.tsx";
import { Answered, FileRow, Head } from "../shared/parts.tsx";

const PREFIX = "//community/";
const EVERY_COMMUNITY = 1_000_000;

export function Community({ id }: { id: string }) {
  const name = id.startsWith(PREFIX) ? id.slice(PREFIX.length) : undefined;
  const found = useTool<typeof clusters>(
    "code_clusters",
    name ? { type: "file", count: EVERY_COMMUNITY, profile: "debug" } : undefined,
  );
  if (!name) {
    return (
      <Empty icon="folder" title="In no community">
        Tests, documents, and files with no close tie to others. Open the group on the graph to see them.
      </Empty>
    );
  }
  return (
    <Answered from={found}>
      {({ clusters }) => {
        // The graph adds the first member to a label that is taken.
        const community = clusters.find(({ label, sample }) => name === label || name === `${label} (${sample[0]})`);
        if (!community) return <Empty title={`No community is named ${name}`}>Communities change with the code.</Empty>;
        return (
          <>
            <Head
              title={name}
              about={`A community of ${counted(community.size, "file")} that use each other more than the rest.`}
            />
            <ListSection title="Files" note="The most central first." items={community.sample} first={25}>
              {(file) => <FileRow file={file} />}
            </ListSection>
          </>
        );
      }}
    </Answered>
  );
}
