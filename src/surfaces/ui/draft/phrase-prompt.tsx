import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Problem } from '../call.js';
import { Button } from '../parts/button.js';
import { Field } from '../parts/field.js';
import { Notice } from '../parts/notice.js';

interface PhrasePromptProps {
  /** Absent while the server is being asked. The prompt stays mounted, and keeps its text. */
  readonly phrase: string | undefined;
  readonly date: string;
  readonly onTyped: (typed: string) => void;
}

/** What the server asks for when the host cannot show its form. */
export function phraseIn(problem: Problem | undefined): string | undefined {
  return /Type exactly: (\S+)$/.exec(problem?.message ?? '')?.[1];
}

/** It sends only what the person put in the field. Filling that in would make a click consent. */
export function PhrasePrompt({ phrase, date, onTyped }: PhrasePromptProps): VNode | null {
  const [typed, setTyped] = useState('');
  const isBlank = typed.trim() === '';
  const [sent, setSent] = useState<string>();
  function send(): void {
    setSent(typed);
    onTyped(typed);
  }
  if (phrase === undefined) {
    return null;
  }
  return (
    <Notice tone="info">
      <strong>Not approved yet. This host cannot ask you itself, so enter this phrase:</strong>
      <code class="phrase">{phrase}</code>
      <div class="entry">
        <Field label="Phrase" value={typed} takesFocus onInput={setTyped} onEnter={send} />
        <Button isOff={isBlank} onClick={send}>
          Confirm
        </Button>
      </div>
      <p>
        {sent === typed && 'That was not the phrase. '}
        You can also run <code>devlog draft approve --date {date}</code>
      </p>
    </Notice>
  );
}
