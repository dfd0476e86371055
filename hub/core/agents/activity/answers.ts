import type { PromptAnswer, PromptRequest } from '../../../contract/companion/prompts.ts';
import { ApiError, invalid, notAllowed } from '../../../contract/errors.ts';
import type { Input, Output } from '../../../contract/operations.ts';
import type { MemberCall } from '../../base/call.ts';
import { transact } from '../../base/hub.ts';
import { recordAnswer } from './answer-records.ts';
import { closePrompt, describePrompt, openPrompts } from './prompts.ts';

export async function answerPrompt(
  { hub }: MemberCall,
  input: Input<'answerPrompt'>,
): Promise<Output<'answerPrompt'>> {
  const { prompt: id, ...answer } = input;
  const { seat, prompt } = openPrompts(hub).find((open) => open.prompt.id === id) ?? {};
  if (!seat || !prompt) {
    throw new ApiError(
      'PROMPT_CLOSED',
      'This prompt is no longer open: it was answered already, or cancelled. Your answer changed nothing.',
    );
  }
  const shown = describePrompt(hub, seat, prompt);
  const { answerable, harness_name, folder } = shown;
  if (!answerable) throw notAllowed(`Answer this prompt in its ${harness_name} window, in ${folder}.`);
  checkAnswer(prompt.request, answer);

  prompt.settle(answer);
  closePrompt(hub, seat, prompt.settle);
  // The agent has its answer by now, so a full disk must not make it seem refused.
  await transact(hub, (tx) => recordAnswer(tx, shown, answer)).catch(hub.report);
  return {};
}

function checkAnswer(request: PromptRequest, { decision, always, reason, answers }: PromptAnswer): void {
  const allows = decision === 'allow';
  if (reason && allows) throw invalid('reason', 'goes only with deny');
  if (always !== undefined && !(allows && request.kind === 'permission' && request.always[always]))
    throw invalid('always', 'must go with allow, and be one of the options that this prompt offers');
  if (!allows || request.kind !== 'question') {
    if (answers) throw invalid('answers', 'go only with allow, and only for a question');
    return;
  }

  if (answers?.length !== request.questions.length)
    throw invalid('answers', `must have one for each question, and there are ${request.questions.length}`);
  for (const [index, { choices, multiple, free_text }] of request.questions.entries()) {
    const given = answers[index] ?? [];
    const isChoice = (text: string): boolean => choices.some(({ label }) => label === text);
    if (given.length > 1 && !multiple) throw invalid('answers', `question ${index + 1} takes only one`);
    if (given.some((text) => text.trim() === '')) throw invalid('answers', 'must not be blank');
    if (!free_text && !given.every(isChoice))
      throw invalid('answers', `question ${index + 1} takes only its own choices`);
  }
}
