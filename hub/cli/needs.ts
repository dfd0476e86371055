import type { Command } from 'commander';
import type { Answer } from '../agent/answer.ts';
import { inlineList, paragraphs } from '../agent/text.ts';
import type { Client } from '../client/client.ts';
import { whereToAnswer } from '../contract/companion/activity-text.ts';
import { isNews } from '../contract/companion/news.ts';
import { EXIT } from '../contract/exit-codes.ts';
import { spellOutHidden } from '../contract/hidden-characters.ts';
import { inline } from '../contract/visible.ts';
import { asOwner } from './actions.ts';
import { readBody } from './input.ts';
import { answerMail, optionsOf } from './need-answers.ts';
import { findNeed, typedId } from './need-ids.ts';
import { showNeed, usageOf } from './need-views.ts';
import { examples, subcommands } from './options.ts';
import { Failure } from './output.ts';
import { answersTo, questionsOf } from './prompt-answers.ts';

export function addNeedCommands(program: Command): void {
  const command = subcommands(program);
  command('needs', 'list what needs you, and how to answer each')
    .option('--news', 'list the news instead: what you were told, with no answer awaited')
    .action(asOwner(list));
  command('answer', 'answer a prompt, a question or a result that needs you')
    .argument('<id>', 'as "belfry needs" shows it')
    .argument('<text...>', 'one of the words shown with it, or your answer; "-" reads it from stdin')
    .allowUnknownOption()
    .addHelpText(
      'after',
      examples(
        'belfry answer k3f9xq allow',
        'belfry answer k3f9xq deny Use the staging database.',
        'belfry answer 7wm2ce "Ship it on Monday."',
      ),
    )
    .action(asOwner(answer));
}

async function list(owner: Client, { news = false }: { news?: boolean }): Promise<Answer> {
  const { needs } = await owner.listNeeds();
  const listed = needs.filter((need) => isNews(need) === news);
  const more = news ? 0 : needs.length - listed.length;
  return {
    value: listed.map((need) => ({ ...need, id: typedId(need), need_id: need.id })),
    text: paragraphs(
      paragraphs(...listed.map(showNeed)) || (news ? 'There is no news.' : 'Nothing needs you.'),
      more > 0 && `There is news too, which nobody waits on (${more}): belfry needs --news`,
    ),
  };
}

async function answer(owner: Client, id: string, words: string[]): Promise<Answer> {
  const text = (await readBody(words.join(' '), undefined)).trim();
  const need = findNeed((await owner.listNeeds()).needs, id);
  const report = (given: string, done: string): Answer => ({
    value: { id: typedId(need), kind: need.kind, answer: given },
    text: done,
  });

  const [, first = '', rest = ''] = /^([a-z]+\d*)(?:[\s:,.!]+(.*))?$/is.exec(text) ?? [];
  const [word, option] = Object.entries(optionsOf(need)).find(([name]) => name === first.toLowerCase()) ?? [];
  if (word && option && (option.takes || !rest)) {
    await option.run(owner, rest);
    return report(word, option.done);
  }
  if (need.kind === 'mail' && text) {
    const body = await answerMail(owner, need, text);
    return report(body, `Answered: ${inline(body)}`);
  }
  if (need.kind === 'prompt') {
    if (!need.prompt.answerable) throw new Failure('NOT_ALLOWED', spellOutHidden(whereToAnswer(need.prompt)));
    const questions = questionsOf(need);
    if (questions && text) {
      const answers = answersTo(questions, questions.length > 1 ? words : [text]);
      await owner.answerPrompt({ prompt: need.prompt.id, decision: 'allow', answers });
      return report(answers.join('; '), `Answered: ${inlineList(answers.flat())}`);
    }
  }
  throw new Failure(
    'USAGE',
    `Nothing was changed. That takes one of these answers: ${usageOf(need)}`,
    EXIT.usage,
  );
}
