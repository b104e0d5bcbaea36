//! Finds the sentences that may restrict the input in a way that the description does not.
//!
//! Nouns are endless, but a restriction needs a word of negation, quantity, order or comparison,
//! and those are few. So a phrase about the input is idle only if it has no such word left once
//! the known wordings are taken out. A constant bound is one of those, as `bounds` keeps to each.

use super::sentences;
use crate::reading::Sections;

const RESTRICTION: &str = "[不没无非未只仅唯必须保至少最互异同等序增减奇偶倍质整除续复环树于超已恰正≠=…]|一[定样致]|素数|[之总的]和|乘积|[从由][小大低高]|对称|一一|格式|[合有][法效]|连[接通]|依赖|的边|日期|进制[整数]|真分数|扑克|花色|排[列好]|[≥>][A-Za-z]|[起终]点|[出入]口|可达|关系|相[关连]|间的?距离";
/// Wordings that state a layout, a type, an alphabet or a constant bound, or that promise nothing.
const IDLE: &str = r"(?:不会?超过|不[大小多少高低]于|[大小]于(?:或?等于)?|[最至][多少大小长]值?(?:长度)?(?:[有为是]|包含)?)-?\d|(?:不需要?|无需|不用|不必|不)考虑.*|[非正]?负?整[数型]|非[空负]|不为空|元素|同时|时序|不应当?处理|具体格式.*示例|\d[表代][示表][没不已无]|保证(?:[^保]{0,6}[只仅]包?[含由]|不包?含空格)|没有其[它他]|[程顺]序|序[列号]|[只仅](?:有|能|会|包?[含括]有?|由)(?:[一两1](?:行|个正?整?数|个字符)|英文|[大小]小?写|字母|数字|0|\w、)|[没无不][有含]?(?:多余的?)?空格|不区分|等[级待]|[同]学|[后继]续|正[方常在确]|最[后多大小少终]|多少|可[能以].*|[\w\],]*…+|[A-Za-z]=";
const SORTED: &str = "排[好过]序|已经?按.{0,8}排|有序的?[数序]|[≤<],?[.…]+,?[≤<]";
/// Words that restrict the input wherever they stand.
const PROMISE: &str = "排[好过]序|已经?按|有序|等长|各异|[互各均]不|不[会能][出有存重]|[不没无]存?[在有]?(?:重复|相同)|至少有|唯一|独一|有且[只仅]有|二叉|树|的排列|扑克|花色|≠|[A-Za-z][≤<≥>][A-Za-z]";
/// Where a sentence turns to the task, a rule or an example.
const TURN: &str = "(?:^|[^申邀])请|[^需]求|问|输出|返回|计算|找[出到]|判断|统计|如果|若|例如|比如|使得|希望|想|是否|能否|定义|称";

fn given(sentence: &str) -> &str {
    let is_promise = regex!("(?:^|[^在能要了])[保确][证保]").is_match(sentence);
    regex!(TURN).split(sentence).next().filter(|_| !is_promise).unwrap_or(sentence)
}

fn restricts(text: &str) -> bool {
    text.split(',').any(|it| regex!(RESTRICTION).is_match(&regex!(IDLE).replace_all(it, " ")))
}

/// The sentences that give the input a property which the grammar's `description` lacks.
pub(super) fn overlooked(sections: &Sections, description: &str) -> Vec<String> {
    let all = [&sections.story, &sections.input, &sections.constraints].map(|it| sentences(it));
    let properties = [
        (regex!(SORTED), regex!("sorted|increasing|perm")),
        (regex!("长度(?:相[等同]|一[样致])|等长|相同长度"), regex!(r#"len\(|[,;] [a-z]\w*[)\]]"#)),
        (regex!("各异|[互各均]不(?:相?同|相等|一样)"), regex!("distinct|increasing|perm")),
    ];
    let is_lacking = |text: &&str| {
        properties.iter().any(|it| it.0.is_match(given(text)) && !it.1.is_match(description))
    };
    all.into_iter().flatten().filter(is_lacking).map(String::from).collect()
}

/// The sentences about the input that are not known to be idle.
pub(super) fn unread(sections: &Sections) -> Vec<String> {
    let gives = regex!("给[定出你]|输入|已知|约定|[保确][证保]|^备?注|范围");
    let promise = regex!(PROMISE);
    // Any other sentence is about the input where it speaks of the data, and not of a move on them.
    let is_of_data = |it: &&str| {
        regex!("长度|元素|数组|序列|[数个]字|整数|字符串|矩阵|假[设定]").is_match(it)
            && !regex!("可以|允许|进行|将|需要|每次|当|按照").is_match(it)
    };
    let binds = |it: &&str| {
        let (text, is_whole) = (given(it), gives.is_match(given(it)));
        promise.is_match(text)
            || text.split(',').filter(|it| is_whole || is_of_data(it)).any(restricts)
    };
    let own = sentences(&sections.input).chain(sentences(&sections.constraints));
    let notes = sentences(&sections.notes).filter(|it| {
        promise.is_match(given(it)) || regex!("保证|^备?注").is_match(it) && restricts(given(it))
    });
    let story = sentences(&sections.story).filter(binds);
    own.filter(|it| restricts(it)).chain(story).chain(notes).map(String::from).collect()
}
