/** A Dockerfile's stages, and what each takes from other stages and from files. */
import type { Def } from "../../model/facts.ts";
import type { Extractor } from "../../model/language.ts";
import { Outline } from "../scanning/outline.ts";
import { stripMarkers } from "../syntax/doc-comments.ts";

interface Instruction {
  readonly keyword: string;
  readonly start: number;
  readonly doc: string;
  code: string;
  end: number;
}

function instructionsOf(text: string): Instruction[] {
  const instructions: Instruction[] = [];
  const continuation = /^#\s?escape\s?=\s?`/im.test(text) ? "`" : "\\";
  let [start, continues, heredoc, comments] = [0, false, "", [] as string[]];
  for (const line of text.split("\n")) {
    const content = line.trim();
    if (content.startsWith("#") && !heredoc) {
      if (!continues && !/^#\s?(?:syntax|escape|check)\s?=/.test(content)) comments.push(stripMarkers(content));
    } else if (content) {
      if (!continues && !heredoc) {
        const keyword = (content.split(/\s/, 1)[0] as string).toUpperCase();
        instructions.push({ keyword, start, end: start, code: "", doc: comments.join("\n") });
      }
      const instruction = instructions.at(-1) as Instruction;
      instruction.end = start + line.length;
      if (heredoc) heredoc = content === heredoc ? "" : heredoc;
      else {
        continues = content.endsWith(continuation);
        instruction.code += `${continues ? content.slice(0, -1) : content} `;
        heredoc = /(?:^|\s)<<-?["']?([A-Za-z_]\w*)/.exec(content)?.[1] ?? "";
      }
    }
    if (!content.startsWith("#")) comments = [];
    start += line.length + 1;
  }
  return instructions;
}

export const extract: Extractor = (text, facts) => {
  const outline = new Outline(facts, text);
  const stages: Instruction[][] = [];
  for (const instruction of instructionsOf(text)) {
    if (instruction.keyword === "FROM") stages.push([]);
    stages.at(-1)?.push(instruction);
  }
  /** Only earlier stages count: a later one may have the name of an image. */
  const earlier = new Set<string>();
  const use = (name: string, offset: number, stage: Def): void => {
    const key = `stage ${name.toLowerCase()}`;
    if (earlier.has(key)) outline.mention("use", [key], offset, stage);
  };
  for (const [index, instructions] of stages.entries()) {
    const { start, code, doc } = instructions[0] as Instruction;
    const [image = "", , given] = operandsOf(code);
    const keys = [`stage ${index}`, ...(given ? [`stage ${given.toLowerCase()}`] : [])];
    const { end } = instructions.at(-1) as Instruction;
    const stage = outline.add({
      kind: "resource",
      name: given ?? `stage ${index}`,
      start,
      end,
      signature: code,
      doc,
      keys,
    });
    use(image, start, stage);
    for (const instruction of instructions) {
      const sources = [...instruction.code.matchAll(/(?:--|[,=])from=([\w.-]+)(?=[\s,])/g)];
      for (const [, name = ""] of sources) use(name, instruction.start, stage);
      if ((instruction.keyword !== "COPY" && instruction.keyword !== "ADD") || instruction.code.includes("--from="))
        continue;
      for (const path of operandsOf(instruction.code).slice(0, -1)) outline.link(path, instruction.start);
    }
    for (const key of keys) earlier.add(key);
  }
  outline.finish();
};

/** The words after the keyword and its flags, also from the form `["a", "b"]`. */
function operandsOf(code: string): string[] {
  return code.split(/[\s[\]",]+/).filter((word, at) => at > 0 && word !== "" && !word.startsWith("--"));
}
