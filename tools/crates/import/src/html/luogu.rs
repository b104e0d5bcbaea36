//! Reads the JSON from which Luogu's scripts build a page. A fetched page has little else.

use serde_json::Value;

use super::fenced;
use super::tree::{self, Element};

fn data(root: &Element) -> Option<Value> {
    let script = root.find(&|it| it.attribute("id") == "lentille-context")?;
    Some(serde_json::from_str::<Value>(&script.text()).ok()?.get_mut("data")?.take())
}

/// The problem as Markdown.
pub(super) fn statement(root: &Element, page_title: &str) -> Option<String> {
    let problem = &data(root)?["problem"];
    let number = problem["pid"].as_str()?;
    // The JSON is that of the first page that the tab opened, and the user may have gone on.
    (page_title.is_empty()
        || page_title.contains(number)
        || root.find(&|it| it.has_class("io-sample")).is_none())
    .then_some(())?;
    let content =
        ["content", "contenu"].iter().map(|key| &problem[key]).find(|it| it.is_object())?;
    let title = problem["name"].as_str().or(problem["title"].as_str()).unwrap_or_default();
    let mut text = format!("# {number} {title}\n\n");
    for (key, label, unit) in [("time", "时间限制", "ms"), ("memory", "内存限制", "KB")] {
        let of_tests = problem["limits"][key].as_array().into_iter().flatten();
        text.extend(
            of_tests.filter_map(Value::as_u64).max().map(|it| format!("{label}：{it} {unit}\n")),
        );
    }
    let section = |(key, heading)| {
        let body = content[key].as_str().filter(|it: &&str| !it.trim().is_empty())?;
        Some(format!("\n## {heading}\n\n{}\n", body.trim()))
    };
    let sections = [
        ("background", "题目背景"),
        ("description", "题目描述"),
        ("formatI", "输入格式"),
        ("formatO", "输出格式"),
    ];
    text.extend(sections.into_iter().filter_map(section));
    for (sample, number) in problem["samples"].as_array().into_iter().flatten().zip(1..) {
        for (side, heading) in ["样例输入", "样例输出"].iter().enumerate() {
            text += &format!("\n### {heading} #{number}\n\n{}", fenced(sample[side].as_str()?));
        }
    }
    text.extend(section(("hint", "说明/提示")));
    Some(text.replace("\r\n", "\n"))
}

/// The letter and the number of each problem on a contest's page.
pub(crate) fn round(html: &str) -> Option<Vec<(String, String)>> {
    let data = data(&tree::parse(html))?;
    let listed = data["contestProblems"].as_array()?.iter().filter_map(|entry| {
        Some((
            entry["no"].as_str().unwrap_or_default().into(),
            entry["problem"]["pid"].as_str()?.into(),
        ))
    });
    Some(listed.collect())
}
