/** Markdown's sections and links, line by line. */
import type { Def } from "../../model/facts.ts";
import type { Extractor } from "../../model/language.ts";
import { localPathOf } from "../scanning/file-links.ts";
import { deepestLevelWithin, noteLimit, Outline } from "../scanning/outline.ts";
import { closerOf, frontMatterLength } from "./blocks.ts";

interface Section {
  /** From 1, as in `#`. */
  readonly level: number;
  readonly title: string;
  readonly start: number;
  end: number;
  /** Its first paragraph. */
  doc: string;
}

const MAX_SECTIONS = 300;
const HEADING = /^ {0,3}(#{1,6})[ \t]+(\S.*)/;
const UNDERLINE = /^ {0,3}(=+|-+)[ \t]*$/;
/** Not a list, a quotation, a table, HTML, a picture or indented code. */
const PROSE = /^ {0,3}(?![-*+] |\d+[.)] |[>|<]|\[?!\[|\[[^\]]*\]:|[-*_]{3})\S/;
const LINK = /\]\((?:<([^<>]+)>|([^\s()]+))|^ {0,3}\[[^\]^]+\]:\s*(\S+)|^import\b.*["'](\.[^"']+)["']/g;

export const extract: Extractor = (text, facts) => {
  const outline = new Outline(facts, text);
  const sections: Section[] = [];
  const linked = new Set<string>();
  /** What ends the code block or comment that is open. */
  let closer: RegExp | undefined;
  let paragraph = { start: 0, text: "" };
  const endParagraph = (): void => {
    const section = sections.at(-1);
    if (section) section.doc ||= paragraph.text;
    paragraph = { start: 0, text: "" };
  };

  let start = frontMatterLength(text);
  for (const line of text.slice(start).split("\n")) {
    const end = start + line.length;
    const opened = closer ? undefined : closerOf(line);
    const heading = HEADING.exec(line);
    const underline = paragraph.text ? UNDERLINE.exec(line)?.[1] : undefined;
    if (closer) closer = closer.test(line) ? undefined : closer;
    else if (opened) {
      endParagraph();
      closer = opened;
    } else if (underline) {
      sections.push({
        level: underline[0] === "=" ? 1 : 2,
        title: paragraph.text,
        start: paragraph.start,
        end,
        doc: "",
      });
      paragraph = { start: 0, text: "" };
    } else {
      if (heading || !PROSE.test(line)) endParagraph();
      else
        paragraph = paragraph.text
          ? { ...paragraph, text: `${paragraph.text} ${line.trim()}` }
          : { start, text: line.trim() };
      if (heading)
        sections.push({ level: (heading[1] as string).length, title: heading[2] as string, start, end, doc: "" });
      for (const path of pathsLinkedIn(line)) {
        if (!linked.has(path)) outline.link(path, start);
        linked.add(path);
      }
    }
    const section = sections.at(-1);
    if (section && line.trim()) section.end = end;
    start = end + 1;
  }
  endParagraph();
  facts.doc = sections[0]?.doc ?? "";
  addSections(sections, outline);
};

function pathsLinkedIn(line: string): string[] {
  if (!line.includes("]") && !line.startsWith("import")) return [];
  const links = [...line.replace(/`[^`]*`/g, "``").matchAll(LINK)];
  return links.flatMap((groups) => localPathOf(groups.slice(1).find(Boolean) as string) ?? []);
}

/** The words of a heading, without its markup. */
function plainTitle(title: string): string {
  return title
    .slice(0, 400)
    .replace(/\s#+\s*$|\s\{#[^}]*\}\s*$|!\[[^\]]*\]\([^)]*\)|<\/?(?:a|img|span|sup|small|br)\b[^>]*>/g, "")
    .replace(/\[([^\]]*)\]\([^)]*\)/g, "$1")
    .replace(/`|\*\*/g, "")
    .trim();
}

function addSections(sections: readonly Section[], outline: Outline): void {
  const parents = new Map<Section, Section | undefined>();
  const open: Section[] = [];
  for (const section of sections) {
    while ((open.at(-1)?.level ?? 0) >= section.level) open.pop();
    for (const outer of open) outer.end = section.end;
    parents.set(section, open.at(-1));
    open.push(section);
  }
  // Whole levels come first, and then as many of the next level as fit.
  const levels = sections.map((section) => section.level);
  const deepest = deepestLevelWithin(levels, MAX_SECTIONS);
  let spare = MAX_SECTIONS - levels.filter((level) => level <= deepest).length;
  if (sections.length > MAX_SECTIONS) noteLimit(outline.facts, `Only ${MAX_SECTIONS} of its sections are indexed.`);
  const defs = new Map<Section | undefined, Def>();
  for (const section of sections) {
    const { level, title, start, end, doc } = section;
    if (level > deepest + 1 || (level > deepest && spare-- <= 0)) continue;
    const name = plainTitle(title) || "(untitled)";
    const container = defs.get(parents.get(section));
    defs.set(
      section,
      outline.add({ kind: "part", name, start, end, doc, container, signature: `${"#".repeat(level)} ${name}` }),
    );
  }
}
