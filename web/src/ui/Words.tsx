export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const spaced = (name: string) => name.replaceAll("_", " ");

/** What stands in backticks is set as code. */
export function Words({ text }: { text: string }) {
  return <>{text.split(/`([^`]+)`/).map((piece, at) => (at % 2 ? <code key={at}>{piece}</code> : piece))}</>;
}

export function Notes({ notes, style = "quiet small" }: { notes: string[]; style?: string }) {
  return (
    <>
      {notes.map((each) => (
        <p key={each} class={style}>
          <Words text={each} />
        </p>
      ))}
    </>
  );
}
