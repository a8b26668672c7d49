/** What stands in for content: nothing to show, not there yet, or failed. */
import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { ApiError, type Resource } from "../api/index.ts";
import { Icon, type IconName } from "./icon.tsx";

export function Empty({ icon, title, children }: { icon?: IconName; title: string; children?: ComponentChildren }) {
  return (
    <div class="state">
      {icon && <Icon name={icon} size={24} />}
      <p class="state-title">{title}</p>
      {children && <div class="state-text">{children}</div>}
    </div>
  );
}

/** Fades in late, so that a quick answer shows no flash. */
export function Loading({ children = "Loading…" }: { children?: ComponentChildren }) {
  return (
    <div class="state state-loading" role="status">
      <span class="spinner" />
      {children}
    </div>
  );
}

export function ErrorState({ error, retry }: { error: Error; retry?: (() => void) | undefined }) {
  return (
    <div class="state state-error" role="alert">
      <Icon name="warning" size={20} />
      <p class="state-title">{error.message}</p>
      {error instanceof ApiError && error.hint && <p class="state-text">{error.hint}</p>}
      {retry && (
        <button type="button" class="button" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}

/** `<Loaded from={resource}>{(data) => …}</Loaded>` */
export function Loaded<T>({ from, children }: { from: Resource<T>; children: (data: T) => ComponentChildren }) {
  if (from.error) return <ErrorState error={from.error} retry={from.reload} />;
  if (from.data !== undefined) return <>{children(from.data)}</>;
  return from.loading ? <Loading /> : null;
}

/** Keeps a fault in one part of the page from blanking the others. It tries again when `resetOn` changes. */
export function Boundary({
  name,
  resetOn,
  children,
}: {
  name: string;
  resetOn?: unknown;
  children: ComponentChildren;
}) {
  const [error, reset] = useErrorBoundary((caught) => console.error(caught));
  useEffect(() => error && reset(), [resetOn]);
  if (error) return <ErrorState error={new Error(`${name} could not be shown: ${error.message}`)} retry={reset} />;
  return <>{children}</>;
}
