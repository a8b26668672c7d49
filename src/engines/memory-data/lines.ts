/** The lines of a text of any size, in the encodings that source files may have. */
import { decodeText, utf16Order } from "../../indexer/source-text.ts";

export const MAX_LINE_BYTES = 64 * 2 ** 20;
const NEWLINE = 0x0a;

async function* narrowed(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let isFirst = true;
  for await (const chunk of chunks) {
    const order = isFirst && utf16Order(chunk);
    if (order) decoder = new TextDecoder(order === "little" ? "utf-16le" : "utf-16be");
    isFirst = false;
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
  }
}

/** Undefined stands for a line that is too long. */
export async function* linesOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<string | undefined> {
  let pieces: Buffer[] = [];
  let length = 0;
  const add = (piece: Buffer): void => {
    length += piece.length;
    if (length <= MAX_LINE_BYTES) pieces.push(piece);
  };
  const take = (): string | undefined => {
    const line = length <= MAX_LINE_BYTES ? decodeText(Buffer.concat(pieces)).trim() : undefined;
    [pieces, length] = [[], 0];
    return line;
  };
  for await (const chunk of narrowed(chunks)) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      add(chunk.subarray(start, end));
      yield take();
      start = end + 1;
    }
    add(chunk.subarray(start));
  }
  if (length > 0) yield take();
}
