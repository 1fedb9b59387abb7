import type { VNode } from 'preact';
import { crewColour } from '../art/colour.ts';
import type { FeedMessage } from '../feed.ts';

/** A line of the feed: news, or what a player said. */
export function LineText({ text, speaker }: Pick<FeedMessage, 'text' | 'speaker'>): VNode {
  if (speaker === undefined) return <span>{text}</span>;
  return (
    <>
      <span style={{ color: crewColour(speaker.player) }}>
        <bdi>{speaker.name}</bdi>:{' '}
      </span>
      <bdi>{text}</bdi>
    </>
  );
}
