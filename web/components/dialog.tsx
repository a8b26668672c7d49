import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./icon.tsx";

interface DialogProps {
  readonly title: string;
  /** A menu hangs from the top bar, and has no heading. */
  readonly kind?: "menu" | "wide";
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

/** Open for as long as it is mounted. The browser holds the focus inside, and gives it back. */
export function Dialog({ title, kind, onClose, children }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("input, [aria-current]")?.focus();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={element}
      class={kind ? `dialog dialog-${kind}` : "dialog"}
      aria-label={title}
      onCancel={onClose}
      onPointerDown={({ target }) => target === element.current && onClose()}
    >
      {kind !== "menu" && (
        <header class="dialog-head">
          <h2>{title}</h2>
          <button type="button" class="icon-button" aria-label="Close" onClick={onClose}>
            <Icon name="close" />
          </button>
        </header>
      )}
      <div class="dialog-body">{children}</div>
    </dialog>
  );
}
