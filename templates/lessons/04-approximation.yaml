en: {title: Universal approximation, summary: "One hidden layer can come close to any continuous function. What that promises, and what not."}
zh: {title: 通用近似定理, summary: 一个隐含层就能逼近任何连续函数。定理保证了什么，又没有保证什么。}
steps:
  - id: bump
    page: approximation
    view: f=1/(1%2Bexp(-12(x-0.25)))-1/(1%2Bexp(-12(x-0.75)))&m=2&way=hand
    goal: {largest_error: {max: 0.1}, way: hand}
    right: 2
    en:
      title: Two steps make a bump
      text: |
        Take one input, one hidden layer and a linear output. The network is then a sum, F(x) = Σ v φ(wx + b).
        With a sigmoid as φ, each term is a soft **step**: v is its height, w its steepness, and −b/w its place.
      question: The first step goes up by 1. What height must the second have, to make a bump?
      options: ["1", "−1", "0"]
      task: Drag the two handles up or down, or type each v, until F is within 0.1 of f.
      because: One step up and one step down leave a bump. Put enough bumps side by side, and they can follow any outline.
    zh:
      title: 两个台阶拼成一个凸起
      text: |
        取一个输入、一个隐含层和线性输出，网络就是一个和式：F(x) = Σ v φ(wx + b)。φ 取 sigmoid 时，每一项都是一个平滑的**台阶**：v 是高度，w 是陡度，−b/w 是位置。
      question: 第一个台阶上升 1。要拼成凸起，第二个台阶的高度应该是多少？
      options: ["1", "−1", "0"]
      task: 上下拖动两个控制点，或直接输入各自的 v，使 F 与 f 的误差不超过 0.1。
      because: 一上一下两个台阶就留下一个凸起。把足够多的凸起并排放在一起，就能描出任何轮廓。

  - id: more-terms
    page: approximation
    view: f=sin(2+pi+x)&m=5
    controls: [terms]
    goal: {largest_error: {max: 0.05}}
    right: 1
    en:
      title: As close as you like
      text: |
        The **universal approximation theorem**: let φ be continuous, bounded, increasing and not constant.
        For any continuous f on [0, 1] and any ε > 0, some number m of terms brings F within ε of f *everywhere*.
        The same holds with many inputs.

        Here the steps are placed by a recipe, with no training.
      question: You want half the error. What does the theorem say that it costs?
      options: ["More terms, but not how many", Exactly twice the terms, A second hidden layer]
      task: Raise the number of terms until the largest error is at most 0.05.
      because: The theorem only says that some m is enough. With many inputs that m can be enormous, which is one reason to use more layers.
    zh:
      title: 要多近就有多近
      text: |
        **通用近似定理**：设 φ 是连续、有界、单调递增的非常数函数。对 [0, 1] 上任意的连续函数 f 和任意 ε > 0，都存在项数 m，使 F 与 f 的误差*处处*小于 ε。多个输入时同样成立。

        这里的台阶是按固定方法摆放的，没有经过训练。
      question: 想把误差减半，定理说需要付出什么代价？
      options: [更多的项，但没说多少, 项数正好加倍, 再加一个隐含层]
      task: 增加项数，直到最大误差不超过 0.05。
      because: 定理只说存在足够大的 m。输入很多时，这个 m 可能大得惊人，这也是使用更多层的原因之一。

  - id: jump
    page: approximation
    view: f=if(x>0.5,1,0)&m=4
    controls: [terms]
    goal: {terms: 100}
    right: 2
    en:
      title: The small print
      text: |
        This f jumps from 0 to 1, so it is not continuous. Keep an eye on the largest error, and on where it is.
      question: What will the largest error be with 100 terms?
      options: [About 0.01, Still about 0.5 or more]
      task: Raise the number of terms to 100.
      because: F is continuous, so it has to pass through 0.5 on its way up, where f is 0 or 1. The bad stretch gets narrower, but never lower.
    zh:
      title: 定理的前提
      text: |
        这个 f 从 0 跳到 1，并不连续。请留意最大误差有多大、出现在哪里。
      question: 用 100 项时，最大误差会是多少？
      options: [大约 0.01, 仍然在 0.5 左右或更大]
      task: 把项数增加到 100。
      because: F 是连续的，上升途中必然经过 0.5，而那里的 f 不是 0 就是 1。误差大的那一段会变窄，却不会变矮。

  - id: training
    page: approximation
    view: f=sin(2+pi+x)&m=8&way=train
    controls: [terms]
    goal: {largest_error: {max: 0.05}, way: train}
    right: 2
    en:
      title: Existing is not finding
      text: |
        Now the steps start in random places, and training moves them.
      question: Does the theorem promise that training gets within ε?
      options: ["Yes, given enough time", "No"]
      task: Start the training, and wait until the largest error is at most 0.05.
      because: It says that good weights exist, and nothing about finding them. Here training does well, often with fewer terms than the recipe. It can also get stuck.
    zh:
      title: 存在不等于找得到
      text: |
        现在台阶从随机的位置出发，由训练来移动它们。
      question: 定理保证训练一定能把误差降到 ε 以内吗？
      options: [保证，只要时间够长, 不保证]
      task: 开始训练，等到最大误差不超过 0.05。
      because: 定理只说好的权重存在，没说怎样找到。这里训练的效果不错，需要的项数往往比固定方法还少，但它也可能陷入停滞。
