/** A board as the engine has drawn it, with its key. */
export function BoardDrawing({ html }: { html: string }) {
  // biome-ignore lint/security/noDangerouslySetInnerHtml: the template escapes all text
  return <div dangerouslySetInnerHTML={{ __html: html }} />;
}
