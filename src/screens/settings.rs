//! Carries the settings to the window and back.

use super::context::Context;
use super::looks;
use super::models::{emblem, list};
use super::shell::Handle;
use shashka_core::settings::{Appearance, ColorChoice, Computers, PieceColors, Settings, Theme};
use shashka_core::texts::{LANGUAGES, Language};
use shashka_engine::Level;
use shashka_rules::any::Side;
use shashka_ui::{self as ui, AppWindow, Keyboard, Preferences, Words};
use slint::ComponentHandle;
use std::num::NonZero;

const COLORS: [(ColorChoice, ui::ColorChoice); 3] = [
    (ColorChoice::White, ui::ColorChoice::White),
    (ColorChoice::Black, ui::ColorChoice::Black),
    (ColorChoice::Lot, ui::ColorChoice::Lot),
];
const APPEARANCES: [(Appearance, ui::Appearance); 3] = [
    (Appearance::System, ui::Appearance::System),
    (Appearance::Light, ui::Appearance::Light),
    (Appearance::Dark, ui::Appearance::Dark),
];
const PIECE_COLORS: [(PieceColors, &str); 4] = [
    (PieceColors::Classic, "classic"),
    (PieceColors::Cherry, "cherry"),
    (PieceColors::Ocean, "ocean"),
    (PieceColors::Forest, "forest"),
];

pub fn connect(window: &AppWindow, handle: &Handle) {
    let preferences = window.global::<Preferences>();
    preferences.set_top_level(Level::TOP.number().into());
    let pairs = PIECE_COLORS.map(|(colors, id)| {
        let (white, black) = looks::woods(colors);
        ui::PieceColors { id: id.into(), white: white.into(), black: black.into() }
    });
    preferences.set_all_piece_colors(list(pairs));
    let outfits = Theme::ALL.map(|theme| looks::outfit(theme, PieceColors::Classic));
    let languages =
        LANGUAGES.iter().map(|it| ui::Language { code: it.code.into(), name: it.name.into() });
    preferences.set_all_languages(list(languages));
    window.global::<Words>().on_look_up(|key, code| {
        Language::from_code(&code).and_then(|it| it.text(&key)).unwrap_or_default().into()
    });
    preferences.set_all_themes(list(outfits));
    preferences.on_edited(handle.on(|shell| {
        let edited = read(&shell.context.ui.global(), &shell.context.settings);
        shell.context.settings = edited;
        save(&shell.context);
        shell.update_music();
    }));
}

pub fn save(context: &Context) {
    context.store.save_settings(&context.settings);
    show(context);
}

pub fn show(context: &Context) {
    let Context { ui, settings, locales, .. } = context;
    let preferences = ui.global::<Preferences>();
    preferences.set_variant(settings.variant.id().into());
    preferences.set_emblem(emblem(settings.variant, Side::White));
    preferences.set_may_decline(settings.variant.with_captures_optional(true).captures_optional());
    let Computers { white, red, black } = settings.computers;
    preferences.set_computers(ui::Computers { white, red, black });
    preferences.set_level(settings.level.number().into());
    preferences.set_color(shown(&COLORS, settings.color));
    preferences.set_board_turns(settings.board_turns);
    preferences.set_captures_optional(settings.captures_optional);
    preferences.set_touch_move(settings.touch_move);
    preferences.set_unaided(settings.unaided);
    preferences.set_clock(settings.clock);
    preferences.set_minutes(settings.clock_minutes.get().into());
    preferences.set_increment(settings.clock_increment.into());
    preferences.set_theme(settings.theme.id().into());
    preferences.set_piece_colors(shown(&PIECE_COLORS, settings.piece_colors).into());
    preferences.set_auto_move(settings.auto_move);
    preferences.set_captured_pieces(settings.captured_pieces);
    preferences.set_move_list(settings.move_list);
    preferences.set_legal_moves(settings.legal_moves);
    preferences.set_coordinates(settings.coordinates);
    preferences.set_reduced_motion(settings.reduced_motion);
    preferences.set_sound(settings.sound);
    preferences.set_music(settings.music);
    preferences.set_coach(settings.coach);
    let chosen_language = Language::from_code(&settings.language);
    preferences.set_language(chosen_language.map_or("", |it| it.code).into());
    preferences.set_appearance(shown(&APPEARANCES, settings.appearance));
    preferences.set_white_name(settings.white_name.as_str().into());
    preferences.set_black_name(settings.black_name.as_str().into());
    preferences.set_red_name(settings.red_name.as_str().into());
    ui.global::<ui::Lock>().set_on(settings.lock.is_some());

    ui.global::<ui::Theme>().set_appearance(preferences.get_appearance());
    ui.global::<ui::Theme>().set_reduced_motion(settings.reduced_motion);
    looks::show(context);
    let language = chosen_language.unwrap_or_else(|| Language::for_locales(locales));
    ui.global::<Words>().set_language(language.code.into());
    ui.global::<Keyboard>().set_starts_in_cyrillic(language.is_cyrillic());
    // Every language is bundled, and a test switches to each.
    let _ = slint::select_bundled_translation(language.code);
}

fn read(preferences: &Preferences, old: &Settings) -> Settings {
    let ui::Computers { white, red, black } = preferences.get_computers();
    Settings {
        computers: Computers { white, red, black },
        variant: preferences.get_variant().parse().unwrap_or(old.variant),
        level: preferences.get_level().try_into().ok().and_then(Level::new).unwrap_or(old.level),
        color: stored(&COLORS, preferences.get_color()).unwrap_or(old.color),
        board_turns: preferences.get_board_turns(),
        captures_optional: preferences.get_captures_optional(),
        touch_move: preferences.get_touch_move(),
        unaided: preferences.get_unaided(),
        clock: preferences.get_clock(),
        clock_minutes: u8::try_from(preferences.get_minutes())
            .ok()
            .and_then(NonZero::new)
            .unwrap_or(old.clock_minutes),
        clock_increment: preferences.get_increment().try_into().unwrap_or(old.clock_increment),
        theme: Theme::ALL
            .into_iter()
            .find(|it| preferences.get_theme() == it.id())
            .unwrap_or(old.theme),
        piece_colors: stored(&PIECE_COLORS, &preferences.get_piece_colors())
            .unwrap_or(old.piece_colors),
        auto_move: preferences.get_auto_move(),
        captured_pieces: preferences.get_captured_pieces(),
        move_list: preferences.get_move_list(),
        legal_moves: preferences.get_legal_moves(),
        coordinates: preferences.get_coordinates(),
        reduced_motion: preferences.get_reduced_motion(),
        sound: preferences.get_sound(),
        music: preferences.get_music(),
        coach: preferences.get_coach(),
        language: Language::from_code(&preferences.get_language())
            .map_or("system", |it| it.code)
            .into(),
        appearance: stored(&APPEARANCES, preferences.get_appearance()).unwrap_or(old.appearance),
        ..old.clone()
    }
}

fn shown<S: PartialEq, U: Copy + Default>(table: &[(S, U)], setting: S) -> U {
    table.iter().find(|row| row.0 == setting).map(|row| row.1).unwrap_or_default()
}

fn stored<S: Copy, U: PartialEq>(table: &[(S, U)], value: U) -> Option<S> {
    table.iter().find(|row| row.1 == value).map(|row| row.0)
}
