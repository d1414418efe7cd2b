variance-by-layer = 各层的方差
axis-layer = 层
shared-range = 各层使用相同范围
distributions-caption = 统计各层所有单元和 { $count } 个训练样本；0 位于正中
hidden-width = 隐含单元数
hidden-activation = 激活函数
layers-differ = 各层不同
scale-slider = 初始权重的标准差 σ
scale-xavier = 每层取 σ² = 2 /（输入数 + 单元数），适合 tanh。
scale-he = 每层取 σ² = 2 / 输入数，适合 ReLU。
