import type { tracePath } from "../../../src/tools/families/calls.ts";
import type { OpenCallRow } from "../../../src/tools/symbols.ts";
import { Badge, Row } from "../../components/index.ts";
import { ListSection, useListing } from "../shared/lists.tsx";
import { Answered, LinkBadges } from "../shared/parts.tsx";
import { detailsOf } from "../shared/references.ts";

/** The budget bounds the lists instead. */
const NO_LIMIT = 1_000_000;

function OpenCall({ in: holder, file, line, text }: OpenCallRow) {
  return <Row to={detailsOf({ name: holder, file, line })} name={text} file={file} line={line} />;
}

export function Calls({ id, isCallable }: { id: string; isCallable: boolean }) {
  const calls = useListing<typeof tracePath>("code_trace_path", { function_name: id, max_depth: 1, limit: NO_LIMIT });
  return (
    <Answered from={calls}>
      {({ callers, callees, possible_callers, unresolved_calls }) => {
        const row = (call: (typeof callers)[number]) => (
          <Row to={detailsOf(call)} name={call.qualified_name ?? call.name} file={call.file} line={call.line}>
            {call.other_lines && <Badge title="Call sites">×{call.sites ?? call.other_lines.length + 1}</Badge>}
            <LinkBadges of={call} />
          </Row>
        );
        return (
          <>
            <ListSection
              title="Callers"
              items={callers}
              {...calls.cut("callers")}
              empty={isCallable ? "No caller is known." : undefined}
            >
              {row}
            </ListSection>
            <ListSection
              title="Possible callers"
              note="Calls of the same name, on a receiver of unknown type."
              items={possible_callers}
              first={3}
              {...calls.cut("possible_callers")}
            >
              {(call) => <OpenCall {...call} />}
            </ListSection>
            <ListSection
              title="Callees"
              items={callees}
              {...calls.cut("callees")}
              empty={isCallable ? "It calls nothing that is known in this project." : undefined}
            >
              {row}
            </ListSection>
            <ListSection
              title="Calls with an unknown target"
              items={unresolved_calls}
              first={3}
              {...calls.cut("unresolved_calls")}
            >
              {(call) => <OpenCall {...call} />}
            </ListSection>
          </>
        );
      }}
    </Answered>
  );
}
