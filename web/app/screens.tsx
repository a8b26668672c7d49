/** What fills the page while there is no graph to show. */
import type { ComponentChildren } from "preact";
import { giveToken, token } from "../api/token.ts";
import { FilePath } from "../components/index.ts";
import { AddProjectForm } from "./add-project.tsx";
import { showDialog } from "./dialogs.ts";
import { progress, updateFailure } from "./live.ts";
import { ReindexButton } from "./project-menu.tsx";
import type { Project } from "./projects.ts";
import { describeProgress, ProgressBar } from "./status.tsx";

function Screen({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <main class="screen">
      <div class="screen-card">
        <h2>{title}</h2>
        {children}
      </div>
    </main>
  );
}

export function Welcome({ emptyFolder }: { emptyFolder?: string }) {
  return (
    <Screen title="Index a project">
      <p class="muted">Lodegraph turns a repository into a graph of its code, and keeps it up to date as you edit.</p>
      {emptyFolder && (
        <p class="muted">
          It found no source files in <code>{emptyFolder}</code>.
        </p>
      )}
      <AddProjectForm />
    </Screen>
  );
}

export function UnknownProject({ name }: { name: string }) {
  return (
    <Screen title={`No project is named “${name}”`}>
      <p class="muted">
        This link may come from another server. Pick one of this server's projects, or index a folder.
      </p>
      <div class="prompt-line">
        <button type="button" class="button primary" onClick={() => showDialog("projects")}>
          Pick a project
        </button>
        <button type="button" class="button" onClick={() => showDialog("add-project")}>
          Index a folder…
        </button>
      </div>
    </Screen>
  );
}

export function FirstIndex({ name, root_path }: Project) {
  const failure = updateFailure.value;
  return (
    <Screen title={failure ? `${name} could not be indexed` : `Indexing ${name}`}>
      <FilePath file={root_path} />
      {failure ? (
        <>
          <p class="prompt-error" role="alert">
            {failure}
          </p>
          <div>
            <ReindexButton />
          </div>
        </>
      ) : (
        <>
          <ProgressBar />
          <p class="muted status-figures">{describeProgress(progress.value)}</p>
        </>
      )}
    </Screen>
  );
}

export function TokenPrompt() {
  const submit = (event: Event): void => {
    event.preventDefault();
    giveToken(String(new FormData(event.currentTarget as HTMLFormElement).get("token")).trim());
  };
  return (
    <Screen title="This server needs a token">
      <p class="muted">
        Open the link that <code>lodegraph serve</code> printed, or enter its token. This tab keeps it until it closes.
      </p>
      <form class="prompt-form" onSubmit={submit}>
        <label for="token">Token</label>
        <div class="prompt-line">
          <input
            id="token"
            name="token"
            type="password"
            class="input mono"
            required
            pattern="[ -~]+"
            title="Letters, digits and punctuation of ASCII"
            autocomplete="off"
          />
          <button type="submit" class="button primary">
            Continue
          </button>
        </div>
        {token.value !== undefined && (
          <p class="prompt-error" role="alert">
            The server refused that token.
          </p>
        )}
      </form>
    </Screen>
  );
}
