/** How the kinds of node look, wherever they appear. */
import type { Label } from "../../src/model/graph.ts";

/** `color` is the name of a CSS variable. */
export const LABEL_STYLES: Readonly<Record<Label, { name: string; letter: string; color: string }>> = {
  CodeFunction: { name: "Function", letter: "f", color: "--series-1" },
  CodeMethod: { name: "Method", letter: "m", color: "--series-5" },
  CodeClass: { name: "Class", letter: "C", color: "--series-2" },
  CodeInterface: { name: "Interface", letter: "I", color: "--series-3" },
  CodeType: { name: "Type", letter: "T", color: "--series-4" },
  CodeEnum: { name: "Enum", letter: "E", color: "--series-4" },
  CodeRoute: { name: "Route", letter: "R", color: "--series-6" },
  CodeResource: { name: "Resource", letter: "r", color: "--series-7" },
  CodeFile: { name: "File", letter: "F", color: "--series-other" },
  CodeModule: { name: "Module", letter: "M", color: "--series-8" },
  CodePackage: { name: "Package", letter: "P", color: "--series-8" },
  CodeProject: { name: "Project", letter: "P", color: "--series-other" },
};

export function LabelMark({ label }: { label: string }) {
  const { name, letter, color } = LABEL_STYLES[label as Label] ?? { name: label, letter: "·", color: "--series-other" };
  return (
    <span
      class="label-mark"
      role="img"
      aria-label={name}
      title={name}
      data-letter={letter}
      style={{ "--mark": `var(${color})` }}
    />
  );
}
