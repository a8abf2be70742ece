"""Print short labelled texts that are made from patterns, for what is too rare in the corpora to be learnt there.

They keep two of a kind apart, give each "he" and each "I" its own person, and show what orders and respect imply.
In a pattern, spaces part the phrases. `=a` makes a phrase a mention of a, and `:ガa` gives it that argument. The
letters W and R are the writer and the reader. `<ab` opens a quote that a says to b, and `>` closes it.
"""

import json
import random
import re
from argparse import ArgumentParser
from typing import Any

WORDS = {
    "surname": "高橋 伊藤 渡辺 中村 小林 加藤 吉田 松本 井上 木村 清水 山口 池田 橋本 石川 前田 藤井 岡田 村上 近藤",
    "he": "翔太 大輔 誠 浩二 拓也 一郎 隆 雄介 和夫 亮 直樹 修平 次郎 健一 悠斗 達也 正男 慎吾",
    "she": "由美 真理子 彩 恵子 千尋 奈々 陽子 沙織 結衣 麻衣 久美子 理恵 葵 明日香 幸子 優子 春香",
    "man": "父 兄 弟 祖父 叔父 息子 夫 少年 青年",
    "woman": "母 姉 妹 祖母 叔母 娘 妻 少女",
    "worker": "運転手 警官 教授 画家 船長 大工 駅員 記者 監督 漁師 職人 弁護士 料理人 農夫 技師",
    "mark": "A B C D E X Y Z 甲 乙",
    "marked": "社 社 社 店 校 案 班 棟 チーム 銀行 病院",
    "ordinal": "第一 第二 第三 第四 第1 第2 第3 東 西 北 南 旧 新 大阪 横浜 仙台",
    "site": "倉庫 病棟 支店 営業所 校舎 会議室 発電所 研究所 ターミナル 体育館 店舗",
    "befell": "閉鎖された 完成した 移転した 休業した 被災した 開業した 改装された 浸水した",
    "will": "復旧する 公開される 再出発する 解体される 拡張される 売却される",
    "dealt": "提訴した 批判した 支援した 上回った 吸収した 抜いた",
    "when": "来年 来週 春には まもなく 年内に 秋から",
    "thing": "自転車 時計 机 鞄 傘 靴 車 椅子 カメラ 帽子 パソコン 洗濯機 皿 ソファ",
    "quality": "古い 新しい 赤い 青い 白い 黒い 大きい 小さい 安い 高い 丸い",
    "handled": "売った 選んだ 運んだ 借りた 直した 磨いた 注文した 見つけた 隠した 洗った",
    "went": "帰った 到着した 現れた 戻った 出かけた 立ち上がった 目覚めた",
    "did": "笑った 座った 黙っていた 泣いた 眠った うなずいた 歌った 急いだ 振り返った",
    "met": "見かけた 迎えた 誘った 訪ねた 呼び止めた 見送った",
    "job": "看護師 歌手 会社員 研究者 留学生 公務員 作家 高校生 薬剤師",
    "place": "公園 図書館 港 食堂 市場 病院 空港 教室 ホテル 事務所",
    "often": "毎朝 毎晩 毎週 よく いつも ときどき 週末は",
    "goes": "通っています 出かけます 寄ります 通います 向かいます",
    "i": "私 私 僕 俺 わたし",
    "state": "元気だ 平気だ 眠い 忙しい 不満だ 満足だ 無実だ 疲れた 残る",
    "said": "言った 答えた 話した つぶやいた 主張した",
    "order": "持ってこい 見せてくれ 片づけなさい 返して 運んでください 捨てろ 触るな 貸してよ",
    "gave": "直してくれた 探してくれた 届けてくれた 運んでくださった 選んでくれた",
    "asked": "住んでいますか いらっしゃいますか 行きましたか 勤めていますか 泊まりましたか",
    "device": "掃除機 プリンター 腕時計 炊飯器 ヘッドホン 電動自転車 タブレット 加湿器 洗濯機 カメラ",
    "model": "AX-10 K300 ZR-5 MV-20 TS-900 Q7 ネオライト クリアワン エアロミニ",
    "launched": "発売します 発表した 開発しました 出荷した 公開しました",
    "this": "本製品 本製品 本商品 本機 同製品",
    "feature": "軽量です 小型だ 静かです 国産です 丈夫だ 充電式です",
    "sorry": "ごめん、 悪い、 すまない、 ごめんね、",
    "late": "遅くなった 寝坊した 迷った 待たせた 乗り遅れた",
    "rushed": "駆けてきた 走ってきた 現れた やってきた 飛び込んできた",
    "tried": "連絡した メールした 呼んだ 探した",
    "failed": "来なかった 答えなかった 返事しなかった 急がなかった",
    "excuse": "寝ていた 気づかなかった 働いていた 忘れていた",
    "humbly": "参ります 伺います おります 戻ります",
}
PATTERNS = (
    "{mark1}{marked1}は=a {mark2}{marked1}を=b {dealt1}。:ガa,ヲb",
    "{mark1}{marked1}が=a {mark2}{marked1}を=b {dealt1}。:ガa,ヲb"
    " {mark2}{marked1}は=b {mark3}{marked1}を=c {dealt2}。:ガb,ヲc",
    "{ordinal1}{site1}は=a {befell1}。:ガa {ordinal2}{site1}は=b {befell2}。:ガb {when1} {will1}。:ガb",
    "{ordinal1}{site1}と=a {ordinal2}{site1}が=b {befell1}。:ガb {ordinal1}{site1}は=a {when1} {will1}。:ガa",
    "{man1}は=a {quality1}:ガb {thing1}を=b {handled1}。:ガa,ヲb"
    " {she1}は=c {quality2}:ガd {thing1}を=d {handled2}。:ガc,ヲd",
    "{she1}は=a {quality1}:ガb {thing1}を=b {handled1}。:ガa,ヲb {quality2}:ガd {thing1}も=d {handled2}。:ガa,ヲd",
    "{he1}は=a {quality1}:ガb {thing1}を=b {handled1}。:ガa,ヲb {woman1}が=c その {thing1}を=b {handled2}。:ガc,ヲb",
    "{worker1}は=a {thing1}を=c {handled1}。:ガa,ヲc 彼は=a {did1}。:ガa"
    " {worker2}は=b {went1}。:ガb 彼は=b {thing2}を=d {handled2}。:ガb,ヲd",
    "{she1}は=a {went1}。:ガa 彼女は=a {did1}。:ガa {woman1}は=b"
    " {thing1}を=c {handled1}。:ガb,ヲc 彼女は=b {did2}。:ガb",
    "{surname1}{she1}が=a {went1}。:ガa {surname1}{he1}も=b"
    " {went1}。:ガb 彼は=b {job1}だ。:ガb 彼女は=a {job2}だ。:ガa",
    "{surname1}{he1}が=a {went1}。:ガa {surname2}{she1}も=b {went2}。:ガb 彼は=a {did1}。:ガa 彼女は=b {did2}。:ガb",
    "{he1}は=a {place1}で {she1}を=b {met1}。:ガa,ヲb 彼女は=b {did1}。:ガb",
    "{she1}は=a {place1}で {he1}を=b {met1}。:ガa,ヲb 彼は=b {did1}。:ガb",
    "{he1}は=a {went1}。:ガa 彼女は=b まだ {place1}に=c いた。:ガb,ニc",
    "{woman1}は=a {he1}を=b {met1}。:ガa,ヲb 彼らは=c {place1}へ 向かった。:ガc",
    "{he1}は=a {he2}を=b {met1}。:ガa,ヲb 二人は=c {did1}。:ガc 彼らは=c {went1}。:ガc",
    "{surname1}さんは=a {job1}です。:ガa {often1} {place1}に=b {goes1}。:ガa,ニb",
    "{she1}さんは=a {job1}です。:ガa {place1}で 働いています。:ガa",
    "{i1}は=W {job1}です。:ガW {often1} {place1}に=b {goes1}。:ガW,ニb",
    "ご出身は=a どちらですか。:ガa 今は どこに=b {asked1}。:ガR,ニb",
    "{surname1}は=a <a-「{i1}は=a {state1}」と>:ガa {said1}。:ガa"
    " {surname2}は=b <b-「{i1}は=b {state2}」と>:ガb {said2}。:ガb",
    "<ab「{i1}は=a {state1}」と>:ガa {he1}が=a {said1}。:ガa\n"
    " <ba「{i1}も=b {state1}」と>:ガb {man1}が=b {said2}。:ガb",
    "{she1}が=b {went1}。:ガb\n <ab「{thing1}を=c {order1}」>:ガb,ヲc\n {man1}は=a そう {said1}。:ガa",
    "<ab「{thing1}を=c {order1}。」>:ガb,ヲc {woman1}は=a {went1}。:ガa {he1}は=b {did1}。:ガb",
    "{he1}：=a ただいま。\n {she1}：=b {thing1}を=c {order1}。:ガa,ヲc",
    "{she1}：=a どう？\n {he1}：=b {thing1}を=c {gave1}の？:ガa,ヲc",
    "{mark1}社は=a 新型{device1}{model1}を=b {launched1}。:ガa,ヲb {this1}は=b {feature1}。:ガb",
    "弊社は=W {device1}{model1}を=b {launched1}。:ガW,ヲb この 製品は=b {feature1}。:ガb",
    "{she1}は=a {place1}で {he1}を=b 待った。:ガa,ヲb\n <ba「{sorry1} {late1}」>:ガb\n {he1}が=b {rushed1}。:ガb\n"
    " <ab「{tried1}のに。:ガa なぜ {failed1}の？」>:ガb\n <ba「{excuse1}んだ」>:ガb",
    "{man1}は=a {place1}で {woman1}を=b 待っていた。:ガa,ヲb\n <ba「{sorry1} {late1}」>:ガb\n"
    " {woman1}が=b {rushed1}。:ガb\n <ab「どうして {failed1}んだ」>:ガb",
    "{surname1}：=a どちらに=c {asked1}。:ガb,ニc\n {surname2}：=b {place1}に=d {humbly1}。:ガb,ニd",
)
EXOPHORS = {"W": "著者", "R": "読者"}
_PHRASE = re.compile(
    r"(?:<(?P<voices>..))?(?P<text>[^=:>\n]+)(?P<closes>>)?(?:=(?P<is>\w))?(?::(?P<has>\S+))?(?P<end>\n?)"
)


def fill(pattern: str, generator: random.Random) -> str:
    """Slots of one kind with different numbers get different words."""
    words = {}
    for kind, listed in WORDS.items():
        distinct = dict.fromkeys(generator.sample(listed.split(), len(listed.split())))
        words |= {f"{kind}{number}": word for number, word in enumerate(distinct, start=1)}
    return pattern.format(**words)


def label(filled: str) -> dict[str, Any]:
    parts = [part for piece in filled.split(" ") if (part := _PHRASE.fullmatch(piece))]
    mentions: dict[str, list[int]] = {}
    for index, part in enumerate(parts):
        if part["is"]:
            mentions.setdefault(part["is"], []).append(index)

    def referent(entity: str, near: int) -> dict[str, Any]:
        if entity not in mentions:
            return {"exophor": EXOPHORS[entity]}
        return {"phrase": max((index for index in mentions[entity] if index <= near), default=mentions[entity][0])}

    text = ""
    record: dict[str, list] = {"phrases": [], "predicates": [], "utterances": []}
    for index, part in enumerate(parts):
        span = [len(text), len(text) + len(part["text"])]
        text += part["text"] + part["end"]
        record["phrases"].append({"span": span})
        if part["has"]:
            arguments = [{"case": given[0], **referent(given[1], index)} for given in part["has"].split(",")]
            record["predicates"].append({"phrase": index, "arguments": arguments})
        if part["voices"]:
            speaker, addressee = (None if voice == "-" else referent(voice, index) for voice in part["voices"])
            record["utterances"].append({"span": list(span), "speaker": speaker, "addressee": addressee})
        if part["closes"]:
            record["utterances"][-1]["span"][1] = span[1]
    entities = [{"phrases": phrases, "exophor": EXOPHORS.get(entity)} for entity, phrases in mentions.items()]
    return {"text": text, **record, "entities": entities}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, help="of texts for each pattern")
    generator = random.Random(0)
    for number, pattern in enumerate(PATTERNS * parser.parse_args().count):
        print(json.dumps({"id": f"made-{number}", **label(fill(pattern, generator))}, ensure_ascii=False))


if __name__ == "__main__":
    main()
