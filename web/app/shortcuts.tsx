/** The keys that work anywhere on the page, and the list of all keys. */
import { PANELS } from "../panels/index.ts";
import { navigate, select } from "../state/index.ts";
import { dialog, showDialog } from "./dialogs.ts";

const SHORTCUTS: readonly (readonly [action: string, keys: readonly string[]])[] = [
  ["Search", ["/"]],
  ["Move through results, and open one", ["↑", "↓", "Enter"]],
  ["Switch project", ["p"]],
  ["Open a panel", [`1–${PANELS.length}`]],
  ["Close, or clear the selection", ["Esc"]],
  ["Show this list", ["?"]],
  ["In the graph: move to a node", ["←", "↑", "↓", "→"]],
  ["In the graph: open or select it", ["Enter"]],
  ["In the graph: close its group", ["Backspace"]],
  ["In the graph: zoom, and fit", ["+", "−", "0"]],
];

const focusSearch = (): void => document.getElementById("search")?.focus();

const ACTIONS = new Map<string, () => void>([
  ["/", focusSearch],
  ["p", () => document.querySelector<HTMLElement>(".project-button")?.click()],
  ["?", () => showDialog("shortcuts")],
  ["Escape", () => select(undefined)],
  ...PANELS.map(({ id }, index) => [String(index + 1), () => navigate({ tab: id })] as const),
]);

function actionFor({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent): (() => void) | undefined {
  if (ctrlKey || metaKey || altKey) return key === "k" && !altKey ? focusSearch : undefined;
  return (target as Element).matches("input, textarea, select") ? undefined : ACTIONS.get(key);
}

export function listenForShortcuts(): void {
  addEventListener("keydown", (event) => {
    const action = event.defaultPrevented || dialog.value ? undefined : actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}

export function ShortcutList() {
  return (
    <dl class="section shortcuts">
      {SHORTCUTS.map(([action, keys]) => (
        <div key={action}>
          <dt>{action}</dt>
          <dd>
            {keys.map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}
