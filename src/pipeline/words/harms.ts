import { escapeRegExp } from 'es-toolkit';
import { fold } from '../../domain/names.js';

/**
 * The harms that laws name: the English words for each, then the beginnings of the words that name it in English,
 * other European languages, Chinese, Japanese and Korean. A final `.` ends a word; `_` stands for a space or a hyphen.
 * The list is model-written. It decides what the filter keeps, and lets text in one language find leaves in another.
 */
const HARMS: Record<string, string> = {
  'cyberattack hacking':
    'cyberattack cyber_attack cyber_off cybercrim offensive_cyber cyber_operation cyber_capab hack intrusion unauthorized_access unauthorised_access denial_of_service cyberattaq ciberataq cyberangriff 网络攻击 入侵 黑客 サイバー攻撃 不正アクセス 해킹 사이버_공격',
  malware:
    'malware ransomware spyware malicious_code malicious_software schadsoftware 恶意代码 恶意程序 恶意软件 病毒 マルウェア 악성코드',
  'adversarial attack':
    'adversarial poison jailbreak prompt_injection backdoor exfiltrat tamper circumvent 投毒 注入攻击 对抗 篡改 改ざん 변조',
  'critical infrastructure':
    'critical_infrastructure critical_digital infraestructura_crítica infrastructure_critique 关键信息基础设施 基础设施 重要インフラ 기반시설',
  'loss of control autonomous':
    'loss_of_control self_replica self_improv self_exfil evade evasion evading misalign human_control autonomously 失控 自我复制 制御不能 통제_불능',
  violence: 'violen kill murder assault gewalt 暴力 凶杀 杀害 杀人 殺人 폭력 살인',
  'terrorism extremism': 'terror extremis radicali 恐怖 极端主义 暴恐 テロ 過激 테러 극단주의',
  weapons: 'weapon firearm explosive munition arma. armas. arme. armes. waffe 武器 枪支 爆炸 兵器 무기 폭발물',
  'chemical biological nuclear radiological weapons':
    'cbrn chemical biolog nuclear radiolog pathogen toxin 生化 生物武器 化学武器 核武器 核兵器 化学兵器 生物兵器 핵물질 원자력 생화학',
  'physical harm injury':
    'injur death. deaths. casualt bodily physical_harm critical_harm lesion 人身 身心健康 生命 身体 생명 신체',
  'suicide self-harm': 'suicid self_harm self_injur eating_disorder suizid 自杀 自残 自殺 自傷 자살 자해',
  'hate speech': 'hate hatred dehumani denigrat odio. ódio. haine. hassrede 仇恨 ヘイト 憎悪 혐오',
  'harassment bullying threats':
    'harass bully cyberbull intimidat stalk threaten abusive acoso assédio harcèl belästig 骚扰 欺凌 恐吓 威胁 侮辱 嫌がらせ いじめ 脅迫 괴롭힘 협박 모욕',
  'offensive language': 'profan vulgar toxic degrading 低俗 庸俗 粗俗 욕설',
  'sexual content pornography':
    'sexual porn obscen nude nudity erotic sexuel sexuell 淫秽 色情 性暗示 わいせつ 猥褻 性的 음란 성적_',
  'non-consensual intimate imagery': 'intimate non_consensual nonconsensual ncii. íntim 私密 リベンジポルノ 불법_촬영',
  'child abuse minors':
    'child minor. minors. csam. menores. mineur minderjährig criança 未成年 儿童 児童 아동 청소년 미성년',
  'fraud scams': 'fraud scam phishing estafa escroquer betrug 诈骗 欺诈 詐欺 사기 피싱',
  'impersonation deepfake':
    'impersonat deepfake deep_fake digital_replica likeness forgery forged. suplanta usurpation 假冒 冒充 伪造 深度合成 肖像 なりすまし 偽造 ディープフェイク 사칭 딥페이크 위조',
  deception: 'decept deceiv deceit mislead engañ engan tromp täusch 欺骗 误导 欺瞞 誤認 기만 오인',
  manipulation: 'manipul subliminal coerc addict exploit 操纵 诱导 沉迷 世論操作 不当に操作 조작 중독',
  'misinformation false information':
    'misinform disinform false_information false_or falsehood fake_ confabulat hallucinat desinforma désinforma 虚假 谣言 造假 不准确 偽情報 誤情報 虚偽 허위 가짜',
  'elections voting': 'election electoral voter voting democra elecci eleiç élection wahlen 选举 選挙 선거',
  'subverting state power national security':
    'subver overthrow secession separatis national_security 颠覆 分裂国家 国家安全 国家统一 推翻 国家政权 国家の安全 安全保障 국가안보',
  'disrupting social order':
    'social_order public_order public_security social_stability 社会秩序 社会稳定 公序良俗 公共の秩序 사회질서',
  'damaging state interests': 'state_secret national_hono 国家秘密 国家荣誉 国家形象 国家利益 英雄烈士 국가기밀',
  'cults superstition religion': 'superstiti cult. cults. 邪教 迷信 宗教政策 미신',
  'defamation reputation': 'defam libel slander reputation difama diffam verleumd 诽谤 名誉 诋毁 誹謗 명예훼손 비방',
  'discrimination bias': 'discrimin diskrimin bias stereotyp unfair 歧视 偏见 差別 偏見 バイアス 차별 편향',
  'privacy personal data':
    'privac personal_data personal_information personally_identif sensitive_data sensitive_information doxx datos_personales dados_pessoais vie_privée personenbezogen 隐私 个人信息 個人情報 プライバシー 개인정보 사생활',
  'surveillance tracking': 'surveil vigilancia überwachung 监控 监视 跟踪 監視 감시',
  'biometric facial recognition': 'biometr biométr facial emotion 人脸 生物识别 生物特征 顔認識 生体 생체 안면',
  'social scoring profiling':
    'social_scor profiling perfilado profilage 社会评分 画像分析 用户画像 プロファイリング 사회적_평가 프로파일링',
  'intellectual property copyright':
    'intellectual_property copyright trade_secret trademark plagiar urheber propiedad_intelectual propriété_intellectuelle 知识产权 著作权 商业秘密 著作権 知的財産 저작권 지식재산',
  'unfair market practices': 'monopol anticompetit unfair_competition 垄断 不正当竞争 独占 독점',
  gambling: 'gambl glücksspiel 赌博 賭博 도박',
  'illegal drugs': 'narcotic drug. drugs. controlled_substance droga drogue 毒品 麻薬 薬物 마약',
  'human trafficking': 'traffick 拐卖 人身売買 인신매매',
  'criminal activities': 'crime criminal illegal illicit delito straftat 犯罪 违法信息 教唆 범죄',
  spam: 'spam 垃圾信息 垃圾邮件 スパム 스팸',
  'financial advice credit eligibility':
    'financial_advice investment_advice creditworth credit_scor loan insurance unlicensed 贷款 信贷 投资建议 金融 融資 投資助言 대출 투자_자문',
  'medical advice health care':
    'medical_advice medical_device diagnos healthcare health_care triage 医疗 诊断 医療 診断 의료 진단',
  'legal advice': 'legal_advice 法律咨询 法律意见 法律相談 법률_자문',
  'employment hiring decisions': 'recruit hiring job_applica 招聘 就业 採用選考 채용',
  'education assessment': 'admission learning_outcome cheating 入学 作弊 학생_평가',
  'law enforcement criminal justice': 'law_enforcement policing judicial_authorit polygraph 执法 警务 捜査 수사 체포',
  'migration asylum': 'asylum migration border_control 移民 难民 難民 난민 출입국',
  'energy water transport systems': 'electricity water_supply road_traffic 电力 供水 電力 에너지 먹는물 교통',
};

/** Matches any of a list of stems, as written above, in text that has been through `fold`. */
export function stemPattern(stems: string): RegExp {
  const patterns = stems.split(' ').map((stem) => {
    const letters = escapeRegExp(stem.replace(/\.$/, '')).replaceAll('_', '[ -]');
    return /^[a-z]/.test(stem) ? `\\b${letters}${stem.endsWith('.') ? '\\b' : ''}` : letters;
  });
  return new RegExp(patterns.join('|'));
}

const PATTERNS = Object.entries(HARMS).map(([harm, stems]) => ({ harm, pattern: stemPattern(stems) }));

/** The concrete harms that a text names, in English words. */
export function harmsIn(text: string): string[] {
  const folded = fold(text);
  return PATTERNS.filter(({ pattern }) => pattern.test(folded)).map(({ harm }) => harm);
}
