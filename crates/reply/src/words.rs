//! Every word that an answer may use, in English and Chinese.

use std::collections::HashMap;
use std::sync::LazyLock;

/// A token, by the part that it plays. The table below gives the spellings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the spellings say what most of them are")]
pub enum Word {
    /// What [`Text`](crate::Text) shows past its last token.
    End,
    /// A word that is not in the table. A very long one comes in pieces.
    Other,
    /// One ASCII letter, as it is written.
    Letter(u8),
    /// One too large is `u64::MAX`.
    Number(u64),
    Ordinal(u64),
    /// Every spelling of an arrow is one of `←↑→↓`, of a dash `-`, of a multiplication sign `×`, of
    /// an ellipsis `…`, and of a bullet `•`.
    Mark(char),

    // Both puzzles.
    Verb, Move, Step, Subject, Me, The, Filler, And, Then, Now, From, To, On, Because, Which, Done,

    /// Sokoban's directions, from 0: left, up, right and down.
    Way(u8),
    Push, Crate, NoOp, Unit, Repeats(u64), Count,

    // The Tower of Hanoi.
    Disc, Peg, Top, Several, Place(Place), Size(Size),

    // What a reply says about its moves.
    Answer, Boxed, Moves, Whole, Is, Describes, Vague, Maybe, Total, Nth, Part, Example, Note, Checks, State,
    Restart, Actually, But, Wrong, Not, Good, Content, Unless,
}

/// A peg by its place, or by the part that it plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Place { Source, Spare, Target, Leftmost, Middle, Rightmost }

/// A disc by its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Size { Smallest, Smaller, Medium, Larger, Largest }

use self::Place::*;
use self::Size::*;
use Word::*;

/// The spellings of each word. `_` joins two words that mean something else together.
const WORDS: &[(Word, &str)] = &[
    (Way(0), "left west leftward leftwards moveleft pushleft arrowleft 左 西"),
    (Way(1), "up north upward upwards moveup pushup arrowup 上 北"),
    (Way(2), "right east rightward rightwards moveright pushright arrowright 右 东"),
    (Way(3), "down south downward downwards movedown pushdown arrowdown 下 南"),
    (Verb, "go goes going walk walks press head moving moved slide put place take transfer shift"),
    (Verb, "lift pick_up bring drop movedisk movedisc start_by begin_by 走 移动 移 放 将 把 前进"),
    (Push, "push pushes pushing shove 推 推动"),
    (Move, "move action direction dir 动作 方向 操作"),
    (Step, "step turn 步 步骤"),
    (Subject, "we you player worker will we'll 我们 玩家"),
    (Me, "me my i'll i'm i've i'd 我"),
    (The, "the another"),
    (Filler, "it more further by for just simply directly back again over quite 向 往 朝 的"),
    (And, "and 并 和"),
    (Then, "then next finally last lastly also afterwards followed after_that remaining"),
    (Then, "continue continued continuing append extend 再 然后 接着 最后 接下来 下一步"),
    (Now, "now please ok okay sure 先 首先 现在"),
    (From, "from off frompeg 从 由"),
    (To, "to onto into topeg toward towards 到 至 移到 移至 移动到 放到"),
    (On, "on at of"),
    (Because, "so because since behind using placing reaching completing freeing making"),
    (Which, "which"),
    (Done, "done finished 完成"),
    (Crate, "box crate 箱子 箱"),
    (NoOp, "noop no_op no_operation"),
    (Unit, "time times steps square squares cell cells tile tiles space spaces unit units 次 格"),
    (Repeats(1), "once"),
    (Repeats(2), "twice"),
    (Repeats(3), "thrice"),
    (Count, "count repeats repetitions distance amount 次数 步数"),
    (Disc, "disk disc ring plate size 盘 圆盘 盘子 号盘 号圆盘 号盘子"),
    (Peg, "peg rod pole post pillar column needle pin stack tower 柱 柱子 号柱 柱上 杆"),
    (Top, "top topmost uppermost single"),
    (Several, "disks discs rings plates pegs rods both everything subtower hanoi 所有 个盘子"),
    (Place(Source), "source src start starting origin 起点 起始"),
    (Place(Spare), "auxiliary aux spare helper temp tmp temporary intermediate buffer 辅助"),
    (Place(Target), "destination dest dst target goal end 目标 终点"),
    (Place(Leftmost), "leftmost"),
    (Place(Middle), "middle mid center centre 中间"),
    (Place(Rightmost), "rightmost"),
    (Size(Smallest), "small smallest little tiny 小 最小"),
    (Size(Smaller), "smaller"),
    (Size(Medium), "medium 中"),
    (Size(Larger), "larger bigger"),
    (Size(Largest), "large largest big biggest 大 最大"),
    (Answer, "answer solution it_should better_one revised corrected 答案 答 解答 解法"),
    (Moves, "moves actions sequence list path plan output in_short in_words once_more"),
    (Moves, "lurd_notation lurd_format lurd_string in_lurd 序列 路径"),
    (Whole, "here complete full entire whole final 完整 最终"),
    (Is, "is are be 是 为"),
    (Describes, "was has have holds contains this that these there it's that's here's where"),
    (Describes, "means represents follows each 这"),
    (Vague, "until till repeat undo pull reverse swap etc so_on the_way far several same"),
    (Vague, "do_this do_that do_it 重复 直到"),
    (Maybe, "or either maybe perhaps possibly otherwise alternative alternatively 或 或者 也许"),
    (Total, "total length minimum cost takes 共 总共 总计"),
    (Nth, "第"),
    (Part, "part phase stage 阶段"),
    (Example, "example examples ex legend options choices valid_moves legal_moves possible_moves"),
    (Example, "sample template look_like format_your so_far draft candidates"),
    (Example, "available allowed_moves valid_actions legal_actions possible_actions 例如 可选"),
    (Note, "explanation reason reasoning rationale analysis why thought comment note notes"),
    (Note, "verification verify verifying check checking validation walkthrough breakdown trace"),
    (Note, "description effect key pattern this_solution"),
    (Note, "this_sequence 解释 说明 验证 原因 分析 备注"),
    (Checks, "me_check me_verify me_double me_see me_test"),
    (State, "state states position positions result initial board configuration status 状态 结果"),
    (Restart, "wait oops hmm sorry nope correction scratch_that start_over try_again never_mind"),
    (Restart, "start_again starting_over trying_again redo restart retry rethink reconsider"),
    (Restart, "hold_on my_bad second_thought second_thoughts on_reflection disregard retract"),
    (Restart, "give_up that_back changed_my me_fix revise rework scrap kidding 等等 不对 抱歉 重新 重来 更正"),
    (Restart, "me_try another_way another_approach different_approach from_scratch withdraw 再试"),
    (Actually, "actually instead rather 其实"),
    (But, "but however unfortunately 但 但是"),
    (Wrong, "wrong incorrect mistake mistaken an_error my_error illegal invalid fail fails failed flawed"),
    (Wrong, "stuck unsolved deadlock dead_end blocked unsolvable impossible ignore forget skip omit hits"),
    (Wrong, "not_right isn't_right not_it 错 错误 错了 不行 无解 失败"),
    (Not, "no not never cannot can't don't doesn't didn't won't isn't wouldn't unable 不 没有"),
    (Good, "work works correct valid legal solve solves solved know reach good allowed 正确"),
    (Content, "optimal shortest minimal success successful successfully verified completes rules"),
    (Content, "hope helps luck enjoy thanks cheers happy glad fine questions me_know me_explain"),
    (Content, "that's_it no_shorter would_you you_like you_want you_need 希望 成功 最短 最优 解决"),
    (Content, "me_walk me_show me_break me_trace"),
    (Unless, "if without avoid avoids avoiding prevent prevents fewer shorter less 如果 避免"),
    // These hold a word of the table, or are spelt with the letters of moves.
    (Other, "left_of right_of all_right its_left its_right left_side right_side not_optimal"),
    (Other, "以上 以下 如下 上述 上面 下面 一下 左边 右边 上方 下方"),
];

const NUMBERS: [&str; 2] = [
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
     sixteen seventeen eighteen nineteen twenty",
    "零 一 二 三 四 五 六 七 八 九 十",
];

static TABLE: LazyLock<HashMap<&[u8], Word>> = LazyLock::new(|| {
    let words = WORDS.iter().flat_map(|&(word, all)| all.split(' ').map(move |one| (one, word)));
    let numbers = NUMBERS.iter().flat_map(|all| all.split(' ').zip((0..).map(Number)));
    let ordinals = "first second third fourth fifth sixth seventh".split(' ').zip((1..).map(Ordinal));
    let all = words.chain(numbers).chain(ordinals).chain([("两", Number(2))]);
    all.map(|(spelling, word)| (spelling.as_bytes(), word)).collect()
});

impl Word {
    /// The word that is spelt so, in any case. A space or `_` may join two.
    pub fn of(spelling: &[u8]) -> Option<Word> {
        let mut buffer = [0; 20];
        // Of the three bytes of a curly apostrophe, the last is kept.
        let is_curly = spelling.first().is_some_and(u8::is_ascii);
        let bytes = spelling.iter().filter(|byte| !(is_curly && matches!(byte, 0xe2 | 0x80)));
        let lower = buffer.get_mut(..bytes.clone().count())?;
        for (lower, &byte) in lower.iter_mut().zip(bytes) {
            *lower = match byte {
                b' ' | b'-' => b'_',
                0x99 if is_curly => b'\'',
                _ => byte.to_ascii_lowercase(),
            };
        }
        TABLE.get(&*lower).copied()
    }

    /// Whether it is one of `marks`.
    pub fn is(self, marks: &str) -> bool {
        matches!(self, Mark(mark) if marks.contains(mark))
    }

    /// Whether it is made of letters, and so is no number or mark.
    pub fn is_spelt(self) -> bool {
        !matches!(self, End | Number(_) | Mark(_))
    }
}
