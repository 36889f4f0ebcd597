// A question that has to be answered before anything is lost.

import { signal } from "@preact/signals";
import { Dialog } from "../ui/Dialog.tsx";

const open = signal<{ text: string; choices: string[]; answer(choice?: string): void } | null>(null);

/** Gives nothing if it is cancelled. */
export function decide(text: string, choices: string[]): Promise<string | undefined> {
  return new Promise((resolve) => {
    const answer = (choice?: string) => {
      open.value = null;
      resolve(choice);
    };
    open.value = { text, choices, answer };
  });
}

export function Questions() {
  const question = open.value;
  if (!question) return null;
  return (
    <Dialog key={question.text} title="One moment" onClose={() => question.answer()}>
      <p>{question.text}</p>
      <div class="buttons">
        {question.choices.map((each) => (
          <button key={each} type="button" class="primary" onClick={() => question.answer(each)}>
            {each}
          </button>
        ))}
        <button type="button" onClick={() => question.answer()}>
          Cancel
        </button>
      </div>
    </Dialog>
  );
}
