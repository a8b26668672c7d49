import { tokenNeeded } from "../api/token.ts";
import { Boundary, Icon } from "../components/index.ts";
import { THEME_CHOICES, themeChoice } from "../state/theme.ts";
import { showDialog } from "./dialogs.ts";
import { ProjectButton } from "./project-menu.tsx";
import { currentProject, projects } from "./projects.ts";
import { SearchBox } from "./search.tsx";
import { Status } from "./status.tsx";

function ThemeButton() {
  const choice = THEME_CHOICES.find((known) => known === themeChoice.value) ?? "system";
  const next = THEME_CHOICES[(THEME_CHOICES.indexOf(choice) + 1) % THEME_CHOICES.length];
  const change = (): void => {
    themeChoice.value = next;
  };
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={`Theme: ${choice}`}
      title={`Theme: ${choice}. Switch to ${next}`}
      onClick={change}
    >
      <Icon name={choice} />
    </button>
  );
}

export function TopBar() {
  const hasProjects = !tokenNeeded.value && Boolean(projects.value?.length);
  const current = hasProjects ? currentProject.value : undefined;
  return (
    <header class="top-bar">
      <div class="bar-side">
        <h1 class="brand">
          <img src="/icon.svg" alt="" width={22} height={22} />
          <span>Lodegraph</span>
        </h1>
        {hasProjects && <ProjectButton />}
      </div>
      <div>
        {current?.indexed_at && (
          <Boundary name="Search">
            <SearchBox />
          </Boundary>
        )}
      </div>
      <div class="bar-side bar-end">
        {current && <Status />}
        <button
          type="button"
          class="icon-button"
          aria-label="Keyboard shortcuts"
          title="Keyboard shortcuts"
          onClick={() => showDialog("shortcuts")}
        >
          <Icon name="keyboard" />
        </button>
        <ThemeButton />
      </div>
    </header>
  );
}
