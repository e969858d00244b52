"""`memn2n` on PB8 1k beside a plain implementation. Both have the paper's settings."""

import subprocess

import torch
from measuring import BARISTA, Row, blocks, in_turns, timed
from torch import nn
from torch.nn.functional import cross_entropy, embedding
from torch.nn.utils.rnn import pad_sequence

from barista_dialogue.research.corpus.reader import find_candidates, read_candidates, read_dialogues
from barista_dialogue.research.corpus.tasks import TASKS, Size
from barista_dialogue.research.networks.episodes import asked
from barista_dialogue.research.networks.memn2n import MemN2N
from barista_dialogue.research.policies.raw import recorded_episode
from barista_dialogue.research.training.trainer import Trainer

PLAIN = "plain, embedding every candidate on each call"


class Plain(nn.Module):
    """Padded token ids, looked up and summed. It takes our network's vocabulary and weights."""

    def __init__(self, ours):
        super().__init__()
        self.settings, self.ids, self.speakers = ours.settings, ours.ids, len(ours.tokenizer)
        self.words, self.reply_words = (
            nn.Parameter(torch.cat([torch.zeros_like(table[:1]), table.detach()]))
            for table in (ours.words, ours.reply_words)
        )
        self.hop = nn.Parameter(ours.hop.detach().clone())
        self.candidates = _padded(map(self.ids, ours.candidates))

    def inputs(self, turns):
        stories = [self._story(turn.exchanges) for turn in turns]
        memories = _padded(bag for story in stories for bag in story).split([*map(len, stories)])
        real = pad_sequence([torch.ones(len(story)) > 0 for story in stories], batch_first=True)
        heard = _padded(self.ids(turn.exchanges[-1].heard) for turn in turns)
        return heard, pad_sequence(memories, batch_first=True), real

    def forward(self, heard, memories, real):
        state, memories = (embedding(ids, self.words, 0).sum(-2) for ids in (heard, memories))
        for _ in range(self.settings.hops):
            scores = (memories * state[:, None]).sum(2).masked_fill(~real, -torch.inf)
            state = state @ self.hop + (memories * scores.softmax(1)[:, :, None]).sum(1)
        return state @ embedding(self.candidates, self.reply_words, 0).sum(1).T

    def _story(self, exchanges):
        customer, robot, fact, line = range(self.speakers, self.speakers + 4)
        bags = [[]]
        for exchange in exchanges:
            for text in exchange.facts:
                bags.append([*self.ids(text), fact, line])
                line += 1
            bags.append([*self.ids(exchange.heard), customer, line])
            bags.append([*self.ids(exchange.reply), robot, line])
            line += 1
        return bags[:-2]


def _padded(bags):
    rows = [torch.tensor(bag, dtype=torch.long) + 1 for bag in bags]
    return pad_sequence(rows, batch_first=True)


def beside_plain(options, scratch):
    if not options.data:
        generate = ["generate", "--task", "PB8", "--out", scratch]
        subprocess.run([*BARISTA, *generate], capture_output=True, check=True)
    files = [TASKS["PB8"].file(options.data or scratch, Size(1000), s) for s in ("trn", "tst")]
    training, test = ([recorded_episode(one.turns) for one in read_dialogues(f)] for f in files)
    training, test = (training[:10], test[:2]) if options.quick else (training, test[:50])
    candidates = read_candidates(find_candidates(files[0]))
    texts = [text for turn in asked(training) for text in (*turn.facts, turn.heard)] + candidates
    torch.manual_seed(0)
    ours = MemN2N(MemN2N.paper, MemN2N.learn_tokens(MemN2N.paper, texts), candidates)
    # The targets are for the official files, which have three times the candidates.
    source = "PB8 1k" if options.data else "generated PB8 1k"

    times = _epochs(ours, training, 1 if options.quick else 3)
    yield Row(f"`memn2n` on {source}: one epoch", times[0], PLAIN, times[1], options.data and 0.2)
    times = _replies(ours.eval(), ours.pieces(test))
    yield Row(f"`memn2n` on {source}: one reply", times[0], PLAIN, times[1], options.data and 0.1)


def _epochs(ours, training, count):
    """The plain one has its tensors made beforehand. Ours scores one dev dialogue as well."""
    plain, trainer = Plain(ours), Trainer(ours, training, training[:1], seed=0)
    optimiser = torch.optim.Adam(plain.parameters(), ours.settings.learning_rate)
    numbers = {reply: number for number, reply in enumerate(ours.candidates)}
    turns = sorted(ours.pieces(training), key=lambda turn: len(turn.exchanges))
    batches = [
        (plain.inputs(batch), torch.tensor([numbers[one.reply] for one in asked(batch)]))
        for batch in blocks(turns, ours.settings.batch_size)
    ]

    def plain_epoch():
        for inputs, right in batches:
            optimiser.zero_grad()
            cross_entropy(plain(*inputs), right).backward()
            nn.utils.clip_grad_norm_(plain.parameters(), ours.settings.clip)
            optimiser.step()

    return in_turns(
        range(count),
        lambda _: [timed(trainer.run_epoch, lambda share: None)],
        lambda _: [timed(plain_epoch)],
    )


def _replies(ours, turns):
    """Both go from the dialogue's text to the reply's, and must give the same."""
    plain = Plain(ours)

    @torch.inference_mode()
    def plain_reply(turn):
        return ours.candidates[plain(*plain.inputs([turn])).argmax()]

    times = in_turns(
        blocks(turns, 20),
        lambda block: [timed(ours.replies, [turn]) for turn in block],
        lambda block: [timed(plain_reply, turn) for turn in block],
    )
    same = sum(ours.replies([turn]) == [plain_reply(turn)] for turn in turns)
    assert same >= 0.98 * len(turns), "the two networks differ by more than their ties"
    return times
