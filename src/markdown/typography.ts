const SPACES = /[\u00a0\u2007\u202f\u200b-\u200d\u2060\ufeff]/g;
const MARKS = /[\u2010\u2011\u2018\u2019\u201c\u201d]/g;

/** Punctuation that was saved in a legacy encoding arrives as U+FFFD. Its place in the sentence shows what it was. */
const LOST_MARKS: [RegExp, string][] = [
  [/(?<=[A-Za-z`])\ufffd(?=(?:[stdm]|re|ll|ve)\b)/gi, "'"],
  [/(?<=^|[\s(])\ufffd([^\s\ufffd][^\ufffd]{0,400}?)(?<=\S)\ufffd(?![\w\ufffd])/g, '"$1"'],
  [/(?<=\S )\ufffd(?=\s)/g, "—"],
  [/\ufffd/g, " "],
];

/** Puts plain spaces, hyphens and quotes for typographic and invisible ones. Offsets stay the same. */
export function plainTypography(text: string): string {
  const plain = text.replace(SPACES, " ").replace(
    MARKS,
    (mark) => "‘’".includes(mark) ? "'" : "“”".includes(mark) ? '"' : "-",
  );
  return plain.includes("\ufffd") ? LOST_MARKS.reduce((done, [lost, mark]) => done.replace(lost, mark), plain) : plain;
}
