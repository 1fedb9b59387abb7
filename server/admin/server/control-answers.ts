// The server's end of the control channel. Whoever can ask can already write to the store, so no secret is checked.
import type { OperatorReplies, ServerStatus } from '../../../shared/protocol/operator.ts';
import { messageOf } from '../../plain-error.ts';
import type { PlannedStop } from './countdown.ts';
import { announce, readStatus, type ServerContext } from './status.ts';

export type ControlRequest =
  | { type: 'status' }
  | { type: 'announce'; text: string }
  | { type: 'stop'; seconds: number }
  | { type: 'is-stopping' }
  | { type: 'flush-recording'; world: string };

export interface ControlReplies {
  status: ServerStatus;
  announce: OperatorReplies['announce'];
  stop: PlannedStop;
  'is-stopping': boolean;
  'flush-recording': null;
}

export type ControlResult<Reply> = { reply: Reply } | { error: string };

async function carryOut(
  context: ServerContext,
  request: ControlRequest,
): Promise<ControlReplies[keyof ControlReplies]> {
  switch (request.type) {
    case 'status':
      return readStatus(context);
    case 'announce':
      return announce(context, request.text);
    case 'stop':
      return context.countdown.start(request.seconds);
    case 'flush-recording':
      await context.directory.visit(request.world, { type: 'flush-recording' });
      return null;
    case 'is-stopping':
      return context.countdown.stopsAtMs !== undefined;
  }
}

export function answerControlRequest(context: ServerContext, request: ControlRequest): Promise<ControlResult<unknown>> {
  return carryOut(context, request).then(
    (reply) => ({ reply }),
    (error) => ({ error: messageOf(error) }),
  );
}
