/** XML doc comments as plain text. */

const MAX_READ = 4000;
const ENTITIES: Readonly<Record<string, string>> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

export function plainDoc(comment: string): string {
  if (!comment.includes("<")) return comment;
  return comment
    .slice(0, MAX_READ)
    .replace(/<(?:see|seealso|paramref|typeparamref) \w+="(?:\w:)?([^"<>]*)" ?\/>/g, "$1")
    .replace(/<(?:param|typeparam|exception) \w+="([^"<>]*)">/g, "\n$1: ")
    .replace(/<returns>/g, "\nReturns: ")
    .replace(/<\/?[a-z]+(?: [^<>]*)?\/?>/g, "")
    .replace(/&(lt|gt|amp|quot|apos);/g, (_, name: string) => ENTITIES[name] as string)
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean)
    .join("\n");
}
