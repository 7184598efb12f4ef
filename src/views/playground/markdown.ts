const escaped = (text: string) => text.replace(/[\\`*_[\]<>|#&]/g, '\\$&');

export function markdownOf(
  title: string,
  paragraphs: string[],
  [header, ...rows]: string[][],
  link: string | null,
): string {
  const row = (cells: string[]) => `| ${cells.map(escaped).join(' | ')} |`;
  const table = [row(header), row(header.map(() => '---')), ...rows.map(row)].join('\n');
  return `${[`## ${escaped(title)}`, escaped(paragraphs[0]), table, ...paragraphs.slice(1).map(escaped), ...(link ? [`[Open this scenario](${link})`] : [])].join('\n\n')}\n`;
}
