import "./frame.css";
import { effect } from "@preact/signals";
import { tokenNeeded } from "../api/token.ts";
import { Dialog } from "../components/dialog.tsx";
import { Boundary, ErrorState, Icon, Loading } from "../components/index.ts";
import { project, selected } from "../state/index.ts";
import { AddProjectForm } from "./add-project.tsx";
import { closeDialog, dialog } from "./dialogs.ts";
import { startLiveUpdates } from "./live.ts";
import { ProjectMenu } from "./project-menu.tsx";
import { currentProject, projects, projectsError, refreshProjects } from "./projects.ts";
import { FirstIndex, TokenPrompt, UnknownProject, Welcome } from "./screens.tsx";
import { listenForShortcuts, ShortcutList } from "./shortcuts.tsx";
import { TopBar } from "./top-bar.tsx";
import { Workbench } from "./workbench.tsx";

/** What goes on beside rendering, for as long as the page is open. */
export function startApp(): void {
  effect(() => {
    document.title = [selected.value?.split("::").at(-1), project.value, "Lodegraph"].filter(Boolean).join(" · ");
  });
  startLiveUpdates();
  listenForShortcuts();
}

function Content() {
  const current = currentProject.value;
  if (tokenNeeded.value) return <TokenPrompt />;
  if (!projects.value)
    return projectsError.value ? <ErrorState error={projectsError.value} retry={refreshProjects} /> : <Loading />;
  if (!current) return project.value ? <UnknownProject name={project.value} /> : <Welcome />;
  if (current.indexed_at === null) return <FirstIndex {...current} />;
  return current.language_stats === "{}" ? (
    <Welcome emptyFolder={current.root_path} />
  ) : (
    <Workbench key={current.name} />
  );
}

function OpenDialog() {
  switch (dialog.value) {
    case "projects":
      return (
        <Dialog key="projects" title="Switch project" kind="menu" onClose={closeDialog}>
          <ProjectMenu />
        </Dialog>
      );
    case "add-project":
      return (
        <Dialog key="add-project" title="Index a folder" onClose={closeDialog}>
          <div class="section">
            <AddProjectForm />
          </div>
        </Dialog>
      );
    case "shortcuts":
      return (
        <Dialog key="shortcuts" title="Keyboard shortcuts" onClose={closeDialog}>
          <ShortcutList />
        </Dialog>
      );
    default:
      return null;
  }
}

function OutageNotice() {
  if (!projects.value || !projectsError.value || tokenNeeded.value) return null;
  return (
    <p class="outage" role="alert">
      <Icon name="warning" size={14} />
      {projectsError.value.message} What you see may be out of date. The page keeps trying.
    </p>
  );
}

export function App() {
  return (
    <div class="frame">
      <Boundary name="The page">
        <TopBar />
        <Content />
        <OutageNotice />
        <OpenDialog />
      </Boundary>
    </div>
  );
}
