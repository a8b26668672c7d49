import type { architecture } from "../../../src/tools/families/overview.ts";
import { Loaded } from "../../components/index.ts";
import { EntryPoints, Hotspots } from "../landmarks.tsx";
import { useListing } from "../shared/lists.tsx";

/** Places to begin at, while nothing is selected. */
export function Start() {
  const overview = useListing<typeof architecture>("code_get_architecture", {});
  return (
    <Loaded from={overview}>
      {() => (
        <>
          <Hotspots of={overview} />
          <EntryPoints of={overview} />
        </>
      )}
    </Loaded>
  );
}
