/** Sections of stored facts: unsigned variable-length integers, then the strings that they refer to. */

export class VarintWriter {
  private bytes = Buffer.allocUnsafe(4096);
  private length = 4;

  write(value: number): void {
    if (this.length + 5 > this.bytes.length) this.bytes = Buffer.concat([this.bytes], this.bytes.length * 2);
    let rest = value;
    for (; rest > 0x7f; rest >>>= 7) this.bytes[this.length++] = (rest & 0x7f) | 0x80;
    this.bytes[this.length++] = rest;
  }

  finish(strings: readonly string[]): Uint8Array {
    this.bytes.writeUInt32LE(this.length);
    const text = strings.map((string) => `${string.replaceAll("\0", "\ufffd")}\0`).join("");
    return Buffer.concat([this.bytes.subarray(0, this.length), Buffer.from(text)]);
  }
}

export class VarintReader {
  readonly strings: string[];
  private readonly bytes: Buffer;
  private offset = 4;

  constructor(section: Uint8Array) {
    this.bytes = Buffer.from(section.buffer, section.byteOffset, section.byteLength);
    this.strings = this.bytes.toString("utf8", this.bytes.readUInt32LE()).split("\0");
    this.strings.pop();
  }

  read(): number {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.bytes[this.offset++] as number;
      value |= (byte & 0x7f) << shift;
      if (!(byte & 0x80)) return value;
    }
  }
}
