/** Windows-1252's characters for the bytes 0x80 to 0x9f. Runtimes disagree on whether `TextDecoder` maps them. */
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
const UTF_8_RUN = /(?:[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3})|[\x80-\xff]/g;

/** A file's text, with `\n` for every line end and no byte-order mark; `undefined` if the bytes are not text. */
export function decode(bytes: Uint8Array): string | undefined {
  const utf16 = utf16Order(bytes);
  const text = utf16 ? new TextDecoder(utf16).decode(bytes) : decodeBytewise(bytes);
  // deno-lint-ignore no-control-regex
  const controls = text.slice(0, 4096).match(/[\x01-\x08\x0e-\x1a\x1c-\x1f\ufffd]/g)?.length ?? 0;
  if (text.includes("\0") || controls > 4 + Math.min(text.length, 4096) / 20) return undefined;
  return text.replace(/^\ufeff+/, "").replace(/\r\r\n|\r\n?/g, "\n");
}

function utf16Order(bytes: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  // Without a mark, Latin text in UTF-16 shows by a zero in every other byte.
  const head = bytes.subarray(0, 64);
  const zerosAt = (parity: number): number => head.filter((byte, i) => i % 2 === parity && byte === 0).length;
  if (!head.includes(0) || bytes.length % 2 === 1) return undefined;
  if (zerosAt(1) > head.length / 4 && zerosAt(0) <= 1) return "utf-16le";
  return zerosAt(0) > head.length / 4 && zerosAt(1) <= 1 ? "utf-16be" : undefined;
}

/** UTF-8, with any byte that is not valid there read as Windows-1252. Files edited on two systems mix both. */
function decodeBytewise(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const utf8 = new TextDecoder();
    return Array.from(bytes, (byte) => String.fromCharCode(byte)).join("").replace(
      UTF_8_RUN,
      (run) =>
        run.length > 1
          ? utf8.decode(Uint8Array.from(run, (character) => character.charCodeAt(0)))
          : WINDOWS_1252[run.charCodeAt(0) - 0x80] ?? run,
    );
  }
}
