import { useState } from 'react';

const CONFIRM_MS = 2000;

export function CopyButton({ label, text }: { label: string; text(): string }) {
  const [copied, setCopied] = useState(false);
  async function copy() {
    try {
      await navigator.clipboard.writeText(text());
      setCopied(true);
      setTimeout(() => setCopied(false), CONFIRM_MS);
    } catch {
      // A page served over plain HTTP has no clipboard.
      prompt('Copy this:', text());
    }
  }
  return (
    <button type="button" aria-live="polite" onClick={() => void copy()}>
      {copied ? 'Copied' : label}
    </button>
  );
}

export const Snippet = ({ title, text }: { title: string; text: string }) => (
  <figure className="snippet">
    <figcaption>
      {title} <CopyButton label="Copy" text={() => text} />
    </figcaption>
    <pre>{text}</pre>
  </figure>
);
