import "./frame.css";
import { useEffect } from "preact/hooks";
import { useRoute } from "../api/index.ts";
import { Loaded } from "../components/index.ts";
import { navigate, project } from "../state/index.ts";
import { Workbench } from "./workbench.tsx";

export function App() {
  const projects = useRoute<{ name: string }[]>("/api/codegraph/projects", { query: { project: undefined } });
  const first = projects.data?.[0]?.name;
  useEffect(() => {
    if (!project.value && first) navigate({ project: first }, { replace: true });
  }, [first]);
  return (
    <div class="frame">
      <header class="top-bar">Lodegraph</header>
      <Loaded from={projects}>{() => project.value && <Workbench key={project.value} />}</Loaded>
    </div>
  );
}
