import { type Diagnostic, nameLength, type ShowPath } from "./diagnostics.ts";
import { escapeUnsafe } from "./safe_text.ts";

/** GitHub workflow annotations, one a line. What a baseline holds is a notice. */
export function toAnnotations(diagnostics: Diagnostic[], showPath: ShowPath): string {
  return diagnostics.map((diagnostic) => {
    const { severity, code, title, advice, path, line, column, quote, conflict, isBaselined } = diagnostic;
    const properties = Object.entries({
      file: path && showPath(path),
      line,
      col: column,
      endColumn: column && column + nameLength(diagnostic),
      title: `${code}: ${title}`,
    }).filter(([, value]) => value !== undefined).map(([key, value]) => `${key}=${escapeProperty(String(value))}`);
    const message = [advice, quote, conflict && `Line ${conflict.line}: ${conflict.quote}`].filter(Boolean).join("\n");
    return `::${isBaselined ? "notice" : severity} ${properties.join(",")}::${escapeData(message)}\n`;
  }).join("");
}

function escapeData(text: string): string {
  return escapeUnsafe(text.replaceAll("%", "%25").replaceAll("\r", "%0D").replaceAll("\n", "%0A"));
}

function escapeProperty(text: string): string {
  return escapeData(text).replaceAll(":", "%3A").replaceAll(",", "%2C");
}
