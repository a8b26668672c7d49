import type { architecture } from "../../../src/tools/families/overview.ts";
import { Loaded, Loading } from "../../components/index.ts";
import { isFirstViewOver } from "../../graph/first-view.ts";
import { EntryPoints, Hotspots } from "../landmarks.tsx";
import { useListing } from "../shared/lists.tsx";

/** Places to begin at, while nothing is selected. */
export function Start() {
  return isFirstViewOver.value ? <Landmarks /> : <Loading />;
}

function Landmarks() {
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
