import type { Chances, Gist } from "../engine/answers.ts";
import { Fold } from "../ui/Fold.tsx";
import { capital, Notes, spaced } from "../ui/Words.tsx";

export function ChancesView({ chances }: { chances: Chances }) {
  const guesses = Object.entries(chances.assumed);
  return (
    <>
      <Notes notes={chances.findings} style="finding" />
      <div class="watches">
        {chances.sections.map(({ name, gist, chart, tables }) => (
          <section key={name} class={chart ? "watch" : "watch whole"} aria-label={name}>
            <div class="bar">
              <h2>
                {/^[\p{L} _]+$/u.test(name) ? capital(spaced(name)) : <code>{name}</code>}
                {gist && !gist.is_chance && <span class="quiet small"> on average</span>}
              </h2>
              {gist && <GistView gist={gist} />}
            </div>
            {chart ? <Drawn html={chart} /> : <Drawn html={tables} />}
            {chart && (
              <Fold title="The figures">
                <Drawn html={tables} />
              </Fold>
            )}
          </section>
        ))}
      </div>
      {guesses.length > 0 && (
        <Fold title={`This leans on ${guesses.length === 1 ? "a figure" : "figures"} that no source gives`}>
          <Notes notes={guesses.map(([name, reason]) => `${name}. ${reason}`)} style="small" />
        </Fold>
      )}
      <Notes notes={chances.notes} />
    </>
  );
}

export function GistView({ gist }: { gist: Gist }) {
  return (
    <span class="gist">
      {gist.change && <span class="was">{gist.was} → </span>}
      <b>{gist.now}</b>{" "}
      {gist.was && <span class={gist.change ? "tag own" : "tag"}>{gist.change || "no change from your rules"}</span>}
    </span>
  );
}

/** A table that may run off the side has to take the focus, to be scrolled with the keyboard. */
export function Drawn({ html }: { html: string }) {
  const scrollable = html.replaceAll('<div class="scroll">', '<div class="scroll" tabindex="0">');
  // biome-ignore lint/security/noDangerouslySetInnerHtml: the report's templates escape all text
  return <div dangerouslySetInnerHTML={{ __html: scrollable }} />;
}
