import { useState } from "preact/hooks";
import type { addProjectRoute } from "../../src/http/routes/indexing-status.ts";
import { type ApiError, type ReplyOf, request } from "../api/index.ts";
import { navigate } from "../state/index.ts";
import { closeDialog } from "./dialogs.ts";
import { refreshProjects } from "./projects.ts";

export function AddProjectForm() {
  const [rootPath, setRootPath] = useState("");
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<ApiError>();
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    setBusy(true);
    setError(undefined);
    try {
      const { name } = await request<ReplyOf<typeof addProjectRoute>>("/api/projects", { body: { rootPath } });
      await refreshProjects();
      closeDialog();
      navigate({ project: name });
    } catch (caught) {
      setError(caught as ApiError);
    }
    setBusy(false);
  };
  return (
    <form class="prompt-form" onSubmit={submit}>
      <label for="root-path">Folder on the server's machine</label>
      <div class="prompt-line">
        <input
          id="root-path"
          class="input mono"
          placeholder="/path/to/repository"
          required
          spellcheck={false}
          value={rootPath}
          onInput={({ currentTarget }) => setRootPath(currentTarget.value)}
        />
        <button type="submit" class="button primary" disabled={isBusy}>
          Index
        </button>
      </div>
      {error ? (
        <p class="prompt-error" role="alert">
          {error.message} {error.hint}
        </p>
      ) : (
        <p class="prompt-note">Indexing runs none of its code, and writes nothing into it.</p>
      )}
    </form>
  );
}
